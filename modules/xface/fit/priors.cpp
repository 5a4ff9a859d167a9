// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "priors.hpp"

#include "extract/map_extractor.hpp"
#include "input/input.hpp"
#include "learn/shrinkage.hpp"
#include "learn/vectors.hpp"
#include "model_access.hpp"
#include "storage/record_codec.hpp"

#include <opencv2/xface/detail/base64.hpp>
#include <xfacekit/random.hpp>
#include <xfacekit/scenes.hpp>

namespace fit {
namespace {

using xfacekit::PublicSet;

/// A random window of a face, as programs cut them that do not use xface's finder.
cv::Mat reframed(const cv::Mat& wide, cv::RNG& random)
{
    const double height = random.uniform(0.75, 1.0);
    const double width = std::min(height * random.uniform(0.78, 1.05), 1.0);
    const double top = (1 - height) * random.uniform(0.2, 1.0);
    return wide(cv::Rect2d((1 - width) / 2 * wide.cols, top * wide.rows, width * wide.cols - 1,
                           height * wide.rows - 1));
}

/// Each person as the finder cuts them, and once more: blurred, or in another frame. Those are then among the things
/// that faces in general vary in.
xfacekit::FaceSet openFaces(const std::string& folder)
{
    xfacekit::FinderOptions wideFrame;
    wideFrame.networkCrops = true;
    xfacekit::DataFolder data(folder);
    xfacekit::DataFolder wideData(folder, wideFrame);
    cv::RNG random = xfacekit::seededRng({0});
    xfacekit::FaceSet faces;
    int label = 0;
    for (const PublicSet set : {PublicSet::kGenerated, PublicSet::kFairFaceTraining})
    {
        const std::vector<cv::Mat>& crops = data.faces(set).images;
        const std::vector<cv::Mat>& wide = wideData.faces(set).images;
        for (size_t i = 0; i < crops.size(); ++i)
        {
            if (crops[i].empty() || wide.at(i).empty())
                continue;
            faces.add(crops[i], ++label, {});
            // The portraits are few, and the only ones with a whole head.
            if (label % 2 == 0 || set == PublicSet::kGenerated)
                faces.add(reframed(wide[i], random), label, {});
            if (label % 2 == 1)
                faces.add(xfacekit::blurredBy(random.uniform(0.8, 3.0))(crops[i]), label, {});
        }
    }
    constexpr int kFewestPeople = 1000;
    CV_CheckGE(label, kFewestPeople, "A built-in prior must not tell of single people");
    return faces;
}

cv::xface::Record learnNetwork(const char* algorithm, const xfacekit::FaceSet& faces)
{
    const cv::Ptr<cv::face::GalleryRecognizer> recognizer = cv::face::createRecognizer(algorithm);
    recognizer->learn(faces.images, faces.labels);
    const cv::xface::Model model = modelOf(*recognizer);
    cv::xface::Record record;
    model.extractor().write(record);
    model.scorer().write(record);
    return record;
}

cv::xface::Record learnEdgeMaps(const xfacekit::FaceSet& faces)
{
    using namespace cv::xface;
    constexpr int kDirections = 32;
    constexpr int kIterations = 6;
    const MapExtractor extractor(EdgeMaps::workingSize(), true, Lines::Columns);
    const cv::Mat sample = extractor.allocateSamples(1);
    cv::Mat rows;
    cv::Mat features;
    for (const cv::Mat& face : faces.images)
    {
        extractor.extract(toCrop(face, extractor.cropFormat(), "A face"), sample);
        extractor.decode(sample, features);
        rows.push_back(features.reshape(1, 1));
    }
    Record record;
    Shrinkage::whitening(rows, kDirections, 0, kIterations).rounded().write(record, "prior_face");
    return record;
}

void writeInBase64(const char* name, const cv::xface::Record& record, std::ostream& out)
{
    std::vector<uint8_t> bytes;
    cv::xface::encodeRecord(record, [&](const void* start, size_t count) {
        bytes.insert(bytes.end(), static_cast<const uint8_t*>(start),
                     static_cast<const uint8_t*>(start) + count);
    });

    constexpr int kLineBytes = 1500;
    out << "{" << bytes.size() << ", { // " << name << '\n';
    bytes.resize(cv::divUp(bytes.size(), kLineBytes) * kLineBytes);
    for (size_t start = 0; start < bytes.size(); start += kLineBytes)
        out << '"' << cv::face::detail::encodeBase64(&bytes[start], kLineBytes) << "\",\n";
    out << "}},\n";
}

} // namespace

void writePriors(const std::string& folder, std::ostream& out)
{
    const xfacekit::FaceSet faces = openFaces(folder);
    out << "// Written by `xface_fit priors`: filters and principal directions, and no image. They are "
           "learned from\n"
           "// FairFace (Karkkainen and Joo, 2019; CC BY 4.0) and faker-js/assets-person-portrait (CC0).\n";
    for (const char* algorithm : {"L12D2PCANet", "L1PCANet", "TwoDPCANet", "PCANet"})
        writeInBase64(algorithm, learnNetwork(algorithm, faces), out);
    writeInBase64("Edge maps", learnEdgeMaps(faces), out);
}

} // namespace fit
