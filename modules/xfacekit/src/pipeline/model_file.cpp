// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/model_file.hpp"

#include "xfacekit/utf8_path.hpp"
#include "xfacekit/video_source.hpp"

#include <opencv2/xface/detail/files.hpp>
#include <opencv2/xface/dnn_recognizer.hpp>

#include <filesystem>

namespace xfacekit {
namespace {

using cv::face::detail::FileLock;

/// Other messages would show its password.
std::string refuseAddress(const std::string& file)
{
    if (withoutSecrets(file) != file)
        CV_Error(cv::Error::StsBadArg, "the model's file comes before the stream's address");
    return file;
}

template <typename Change>
auto changeRecognizer(const std::string& file, const std::string& network, Change change)
{
    const FileLock lock(refuseAddress(file));
    const auto recognizer = readModelFile(file, network);
    auto result = change(*recognizer);
    recognizer->save(file);
    return result;
}

} // namespace

cv::Ptr<cv::face::GalleryRecognizer> readModelFile(const std::string& file, const std::string& network)
{
    refuseAddress(file);
    if (network.empty())
        return cv::face::loadRecognizer(file);
    const auto recognizer = cv::face::DnnRecognizer::create(network);
    const std::string given = recognizer->getNetworkFile();
    recognizer->read(file);
    if (recognizer->getNetworkFile() != given)
        CV_Error(cv::Error::StsBadArg,
                 network + " differs from the model's network, " + recognizer->getNetworkFile());
    return recognizer;
}

void checkNewModelFile(const std::string& file, bool replace)
{
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::file_status status = fs::status(utf8Path(file), error);
    // A recognizer's save() would take that ending for an option, and write to another name.
    const size_t mark = file.rfind('?');
    if (mark != std::string::npos && file.substr(mark) == "?base64")
        CV_Error(cv::Error::StsBadArg, file + ": leave out \"?base64\"; a model is always saved that way");
    if (file.empty() || (fs::exists(status) && !fs::is_regular_file(status)))
        CV_Error(cv::Error::StsBadArg, "\"" + file + "\" is not a name for a model file");
    if (!fs::exists(status) && fs::is_symlink(utf8Path(file), error))
        CV_Error(cv::Error::StsError, file + " is a link to a file that does not exist");
    if (fs::exists(status) && !replace)
        CV_Error(cv::Error::StsError, file + " exists; add to it, choose another name, or ask to replace it");
    const cv::face::detail::AtomicFile writable(file, cv::face::detail::SaveMode::kPrivate);
}

void createModelFile(const std::string& file, const PhotoRecognizer& model, bool replace)
{
    checkNewModelFile(file, replace);
    const FileLock lock(file);
    model.recognizer()->savePrivate(file, replace);
}

void changeModelFile(const std::string& file, const std::function<void(PhotoRecognizer&)>& change,
                     const std::string& yunet, int smallestFace, const std::string& network)
{
    const FileLock lock(refuseAddress(file));
    PhotoRecognizer model = PhotoRecognizer::load(file, yunet, smallestFace, network);
    change(model);
    model.recognizer()->save(file);
}

Person removeFromModelFile(const std::string& file, const std::string& name, const std::string& network)
{
    return changeRecognizer(file, network, [&](auto& recognizer) { return removePerson(recognizer, name); });
}

int clearBackgroundOfModelFile(const std::string& file, const std::string& network)
{
    return changeRecognizer(file, network, [](auto& recognizer) {
        const int faces = recognizer.getBackgroundSize();
        recognizer.clearBackground();
        return faces;
    });
}

} // namespace xfacekit
