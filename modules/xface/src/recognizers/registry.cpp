// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "opencv2/xface.hpp"

#include "kernels/kernels.hpp"
#include "opencv2/xface/detail/files.hpp"
#include "storage/model_file.hpp"

namespace cv::face {
namespace {

struct Entry
{
    const char* name;
    Ptr<GalleryRecognizer> (*create)();
};

template <typename Recognizer>
Ptr<GalleryRecognizer> create()
{
    return Recognizer::create();
}

/// One line for each recognizer, such as {"DCI", create<DCI>}, with the one to start with first.
const std::vector<Entry>& entries()
{
    static const std::vector<Entry> table = {
        {"L12D2PCANet", create<L12D2PCANet>},
        {"L1PCANet", create<L1PCANet>},
        {"PCANet", create<PCANet>},
        {"TwoDPCANet", create<TwoDPCANet>},
        {"DCI", create<DCI>},
        {"L1PCA", create<L1PCA>},
        {"L12DPCA", create<L12DPCA>},
        {"DCV", create<DCV>},
        {"DirectLDA", create<DirectLDA>},
    };
    return table;
}

/// Returns null for an unknown name.
Ptr<GalleryRecognizer> createNamed(const String& algorithm)
{
    for (const Entry& entry : entries())
        if (toLowerCase(entry.name) == toLowerCase(algorithm))
            return entry.create();
    return {};
}

Ptr<GalleryRecognizer> loadAs(const String& algorithm, const String& filename)
{
    if (algorithm == "DnnRecognizer")
        return DnnRecognizer::load(filename);
    Ptr<GalleryRecognizer> recognizer = createNamed(algorithm);
    if (!recognizer)
        xface::refuseModelFile(Error::StsParseError, filename,
                               "The model is for " + algorithm +
                                   ", which this version of xface does not have");
    recognizer->read(filename);
    return recognizer;
}

} // namespace

std::vector<String> getRecognizerNames()
{
    std::vector<String> names;
    for (const Entry& entry : entries())
        names.emplace_back(entry.name);
    return names;
}

Ptr<GalleryRecognizer> createRecognizer(const String& algorithm)
{
    if (Ptr<GalleryRecognizer> recognizer = createNamed(algorithm))
        return recognizer;
    String known;
    for (const Entry& entry : entries())
        known += (known.empty() ? "" : ", ") + String(entry.name);
    CV_Error(Error::StsBadArg, "There is no recognizer named '" + algorithm + "'. The names are " + known);
}

Ptr<GalleryRecognizer> loadRecognizer(const String& filename)
{
    // The file is opened twice, and a save may put another recognizer's model there in between.
    for (;;)
    {
        const std::string version = detail::fileVersion(filename);
        const String algorithm = xface::readModelAlgorithm(filename);
        try
        {
            return loadAs(algorithm, filename);
        }
        catch (const Exception&)
        {
            if (detail::fileVersion(filename) == version)
                throw;
        }
    }
}

String getInstructionSet()
{
    return xface::kernels().instructionSet;
}

} // namespace cv::face
