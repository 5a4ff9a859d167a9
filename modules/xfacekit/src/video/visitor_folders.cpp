// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "visitor_folders.hpp"

#include "../platform.hpp"
#include "connection.hpp"
#include "face_pool.hpp"
#include "xfacekit/clock_time.hpp"
#include "xfacekit/utf8_path.hpp"

#include <opencv2/imgcodecs.hpp>
#include <opencv2/xface/detail/files.hpp>

#include <algorithm>

namespace xfacekit {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kVisitorPrefix = "visitor-";
constexpr int kMostPictures = 12;

/// So many of the latest visitors are known again, each by their first so many pictures.
constexpr size_t kRememberedVisitors = 100;
constexpr int kRememberedPictures = 4;

fs::path pictureIn(const fs::path& folder, int number)
{
    return folder / (std::to_string(number) + ".jpg");
}

/// visitor-20250331-083015-1, but not what a user has made of that name.
bool isVisitorName(const std::string& name)
{
    return name.starts_with(kVisitorPrefix) && name.size() >= kVisitorPrefix.size() + 17 &&
           name.find_first_not_of("0123456789-", kVisitorPrefix.size()) == std::string::npos;
}

cv::Ptr<cv::face::GalleryRecognizer> emptyGalleryLike(const cv::face::GalleryRecognizer& recognizer)
{
    const cv::Ptr<cv::face::GalleryRecognizer> alike = recognizer.cloneEmpty();
    return alike->hasScale() ? alike : cv::face::createRecognizer(kDefaultAlgorithm);
}

void addPictures(const fs::path& folder, const std::vector<Snapshot>& snapshots)
{
    auto snapshot = snapshots.begin();
    for (int number = 1; number <= kMostPictures && snapshot != snapshots.end(); ++number)
    {
        if (fs::exists(pictureIn(folder, number)))
            continue;
        std::vector<uchar> jpeg;
        cv::imencode(".jpg", (snapshot++)->picture, jpeg);
        cv::face::detail::writePrivateFile(pictureIn(folder, number).string(), {jpeg.begin(), jpeg.end()},
                                           false);
    }
    platform::touchFolder(folder);
}

} // namespace

VisitorFolders::VisitorFolders(const std::string& root, int mostVisitors, const PhotoRecognizer& model)
    : root_(utf8Path(root)), mostVisitors_(mostVisitors), gallery_(emptyGalleryLike(*model.recognizer()))
{
    if (mostVisitors < 1)
        CV_Error(cv::Error::StsOutOfRange, "the most strangers to keep must be 1 or more");
    cv::face::detail::createPrivateFolders(root);
    std::vector<fs::path> folders = foldersByLastVisit();
    folders.erase(folders.begin(), folders.end() - std::min(folders.size(), kRememberedVisitors));
    std::vector<cv::Mat> crops;
    std::vector<int> labels;
    for (const fs::path& folder : folders)
    {
        for (int number = 1; number <= kRememberedPictures; ++number)
        {
            const SearchedFile picture = model.finder().searchFile(pictureIn(folder, number).string());
            if (picture.faces.empty())
                continue;
            crops.push_back(picture.faces[0].crop);
            labels.push_back(nextLabel_);
        }
        if (!labels.empty() && labels.back() == nextLabel_)
            known_.push_back({nextLabel_++, folder});
    }
    if (!crops.empty())
        gallery_->train(crops, labels);
}

std::string VisitorFolders::save(const Visit& visit)
{
    const std::vector<cv::Mat> crops = cropsOf(visit.snapshots);
    const std::optional<fs::path> earlier = recall(crops);
    const fs::path folder = earlier ? *earlier : createFolder();
    addPictures(folder, visit.snapshots);
    if (!earlier)
    {
        deleteOldest();
        remember(folder, crops);
    }
    return folder.string();
}

std::vector<fs::path> VisitorFolders::foldersByLastVisit() const
{
    std::multimap<fs::file_time_type, fs::path> byTime;
    for (const fs::directory_entry& entry : fs::directory_iterator(root_))
        if (isVisitorName(entry.path().filename().string()) && fs::is_directory(entry.symlink_status()))
            byTime.emplace(entry.last_write_time(), entry.path());
    std::vector<fs::path> folders;
    folders.reserve(byTime.size());
    for (const auto& [time, folder] : byTime)
        folders.push_back(folder);
    return folders;
}

/// Named by the time, so that a name in an old log never comes to mean somebody else.
fs::path VisitorFolders::createFolder()
{
    const std::string stem = std::string(kVisitorPrefix) + formatLocalTime(clockSeconds(), "%Y%m%d-%H%M%S-");
    fs::path folder;
    do
        folder = root_ / (stem + std::to_string(++foldersMade_));
    while (fs::exists(folder));
    cv::face::detail::createPrivateFolders(folder.string());
    return folder;
}

void VisitorFolders::deleteOldest() const
{
    const std::vector<fs::path> folders = foldersByLastVisit();
    for (size_t i = 0; i + mostVisitors_ < folders.size(); ++i)
    {
        for (int number = 1; number <= kMostPictures; ++number)
            fs::remove(pictureIn(folders[i], number));
        std::error_code holdsOtherFiles;
        fs::remove(folders[i], holdsOtherFiles);
    }
}

void VisitorFolders::remember(const fs::path& folder, const std::vector<cv::Mat>& crops)
{
    if (known_.size() == kRememberedVisitors)
    {
        gallery_->remove(known_.front().label);
        known_.pop_front();
    }
    gallery_->update(crops, std::vector<int>(crops.size(), nextLabel_));
    known_.push_back({nextLabel_++, folder});
}

std::optional<fs::path> VisitorFolders::recall(const std::vector<cv::Mat>& crops)
{
    while (!known_.empty())
    {
        std::vector<int> labels;
        std::vector<double> distances;
        gallery_->predictPooled(crops, 1, labels, distances);
        if (distances.at(0) >= kStrangerDistance)
            break;
        const auto visitor =
            std::ranges::find_if(known_, [&](const Visitor& known) { return known.label == labels[0]; });
        if (fs::exists(visitor->folder))
        {
            known_.splice(known_.end(), known_, visitor);
            return visitor->folder;
        }
        gallery_->remove(visitor->label);
        known_.erase(visitor);
    }
    return std::nullopt;
}

} // namespace xfacekit
