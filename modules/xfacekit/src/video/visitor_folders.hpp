// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_VIDEO_VISITOR_FOLDERS_HPP
#define XFACEKIT_VIDEO_VISITOR_FOLDERS_HPP

#include "xfacekit/face_tracker.hpp"

#include <filesystem>
#include <list>

namespace xfacekit {

/// Keeps pictures of strangers, in a private folder for each. The folders are all that it stores, so users may
/// move or delete them at any time. It touches no folder that it has not named.
class VisitorFolders
{
public:
    /// Gets to know the latest visitors from their folders, with the model's finder and kind of recognizer.
    VisitorFolders(const std::string& root, int mostVisitors, const PhotoRecognizer& model);

    /// Adds the visit's pictures to its visitor's folder, which may be new, and returns that.
    std::string save(const Visit& visit);

private:
    struct Visitor
    {
        int label = 0;
        std::filesystem::path folder;
    };

    std::vector<std::filesystem::path> foldersByLastVisit() const;
    std::filesystem::path createFolder();
    void deleteOldest() const;
    void remember(const std::filesystem::path& folder, const std::vector<cv::Mat>& crops);
    std::optional<std::filesystem::path> recall(const std::vector<cv::Mat>& crops);

    std::filesystem::path root_;
    size_t mostVisitors_;
    cv::Ptr<cv::face::GalleryRecognizer> gallery_;
    std::list<Visitor> known_; ///< Those in the gallery, the latest last
    int nextLabel_ = 0;
    int foldersMade_ = 0;
};

} // namespace xfacekit

#endif
