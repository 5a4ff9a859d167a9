// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// The calls of PhotoRecognizer that put photos into the model.

#include "../jobs.hpp"
#include "crop_people.hpp"
#include "duplicates.hpp"
#include "roster.hpp"
#include "xfacekit/photo_recognizer.hpp"
#include "xfacekit/video_source.hpp"

#include <algorithm>
#include <set>

namespace xfacekit {
namespace {

/// The labels of those among strangers' faces that are surely enrolled people's, and would turn them away. Where over
/// a tenth seem so, it is the scale that is wrong, and calibration needs them to mend it.
std::map<size_t, int> findSurelyEnrolled(const cv::face::GalleryRecognizer& recognizer,
                                         const std::vector<cv::Mat>& crops)
{
    if (!recognizer.hasScale() || recognizer.empty())
        return {};
    std::vector<int> labels;
    std::vector<double> distances;
    recognizer.predictNearest(crops, labels, distances);
    std::map<size_t, int> enrolled;
    for (size_t i = 0; i < crops.size(); ++i)
        if (distances[i] < kStrangerDistance / 10)
            enrolled.emplace(i, labels[i]);
    return 10 * enrolled.size() > crops.size() ? std::map<size_t, int>() : enrolled;
}

void checkRoom(const std::vector<Person>& people, const PhotoList& list)
{
    size_t photos = list.photos.size();
    for (const Person& person : people)
        photos += person.photos;
    if (photos > cv::face::kMaxPhotos)
        CV_Error(cv::Error::StsOutOfRange, cv::format("the model would have %zu photos, past the limit of %d",
                                                      photos, cv::face::kMaxPhotos));
}

[[noreturn]] void refuseAll(std::string message, const std::vector<SkippedFile>& skipped)
{
    if (!skipped.empty())
        message += ": " + skipped.back().file + ": " + skipped.back().reason;
    if (skipped.size() > 1)
        message += " (and " + std::to_string(skipped.size() - 1) + " more skipped)";
    CV_Error(cv::Error::StsBadArg, message);
}

/// One call of enrol(), which takes the list's faces a chunk at a time.
class Enroller
{
public:
    Enroller(cv::face::GalleryRecognizer& recognizer, const Roster& roster, Twins twins, Enrolment& result)
        : recognizer_(recognizer), roster_(roster), twins_(twins), result_(result)
    {
    }

    void take(LoadedFaces chunk)
    {
        result_.skipped.insert(result_.skipped.end(), chunk.skipped.begin(), chunk.skipped.end());
        FaceSet& faces = chunk.faces;
        CropsByLabel newcomers;
        for (int i = 0; i < faces.size(); ++i)
        {
            const Person person = roster_.find(faces.names[faces.labels[i]]).value();
            faces.labels[i] = person.label;
            if (person.photos == 0 && !enrolled_.contains(person.label))
                newcomers[person.label].push_back(faces.images[i]);
        }
        if (twins_ == Twins::kRefuse)
            refuseDuplicates(newcomers);

        const FaceSet admitted = withoutRefused(faces);
        recognizer_.update(admitted.images, admitted.labels);
        for (const auto& newcomer : newcomers)
            recognizer_.setLabelInfo(newcomer.first, roster_.nameOf(newcomer.first));
        enrolled_.insert(admitted.labels.begin(), admitted.labels.end());
        result_.photos += admitted.size();
        result_.people = static_cast<int>(enrolled_.size());
        if (twins_ == Twins::kRefuse)
            for (const auto& [label, other] : findEnrolledTwice(recognizer_, newcomers))
                result_.lookAlikes.emplace_back(std::minmax(roster_.nameOf(other), roster_.nameOf(label)));
    }

private:
    void refuseDuplicates(CropsByLabel& newcomers)
    {
        for (const auto& [label, other] : findAlreadyEnrolled(recognizer_, newcomers))
        {
            // Of two names that came in one list, neither has the better claim.
            if (roster_.isNewcomer(other))
                result_.lookAlikes.emplace_back(std::minmax(roster_.nameOf(other), roster_.nameOf(label)));
            else
                refused_.emplace(label, other);
        }
        for (const auto& refusal : refused_)
            newcomers.erase(refusal.first);
    }

    FaceSet withoutRefused(const FaceSet& faces)
    {
        std::vector<int> kept;
        for (int i = 0; i < faces.size(); ++i)
        {
            const auto refusal = refused_.find(faces.labels[i]);
            if (refusal == refused_.end())
                kept.push_back(i);
            else if (result_.skipped.empty() || result_.skipped.back().file != faces.files[i])
                result_.skipped.push_back(
                    {faces.files[i], '"' + roster_.nameOf(refusal->first) + "\" passes for \"" +
                                         roster_.nameOf(refusal->second) +
                                         "\", who is enrolled; use that name, or allow twins (--twins, or "
                                         "twins=True in Python)"});
        }
        return faces.subset(kept);
    }

    cv::face::GalleryRecognizer& recognizer_;
    const Roster& roster_;
    Twins twins_;
    Enrolment& result_;
    std::set<int> enrolled_;
    std::map<int, int> refused_; ///< Whom each of them passes for
};

} // namespace

Enrolment PhotoRecognizer::enrol(const PhotoList& list, const ShowProgress& progress, Twins twins)
{
    recordFinder(*recognizer_, finder_.options()); // clear() erases it
    const std::vector<Person> before = people();
    checkRoom(before, list);
    Roster roster(before);
    roster.admit(list.photos);
    const Verifier enrolled = [&](const cv::Mat& crop, const std::string& name) -> std::optional<double> {
        const Person person = roster.find(name).value();
        if (person.photos == 0 || !recognizer_->hasScale())
            return std::nullopt;
        return recognizer_->verify(crop, person.label);
    };

    Enrolment result{0, 0, list.skipped, {}};
    Enroller enroller(*recognizer_, roster, twins, result);
    cropPeople(list.photos, finder_, enrolled, progress,
               [&](LoadedFaces chunk) { enroller.take(std::move(chunk)); });
    if (result.photos == 0)
        refuseAll("no photo can be enrolled", result.skipped);
    return result;
}

Calibration PhotoRecognizer::calibrate(const PhotoList& strangers, double rate, const ShowProgress& progress)
{
    std::vector<SearchedFile> files(strangers.photos.size());
    runJobs(
        static_cast<int>(files.size()),
        [&](int i) { files[i] = search(strangers.photos[i], finder_, FacesOf::kEverybody); }, progress);

    Calibration result{0, strangers.skipped};
    std::vector<cv::Mat> crops;
    std::vector<size_t> fileOf;
    for (size_t i = 0; i < files.size(); ++i)
    {
        for (const Face& face : files[i].faces)
            crops.push_back(face.crop);
        fileOf.resize(crops.size(), i);
        if (files[i].faces.empty() || !files[i].error.empty())
            result.skipped.push_back(skipped(strangers.photos[i], files[i]));
    }
    if (crops.empty())
        refuseAll("no face to calibrate on", result.skipped);
    for (const auto& [face, label] : findSurelyEnrolled(*recognizer_, crops))
    {
        const std::string file = withoutSecrets(strangers.photos[fileOf[face]].file);
        if (result.skipped.empty() || result.skipped.back().file != file)
            result.skipped.push_back(
                {file, "it shows \"" + nameOf(*recognizer_, label) + "\", who is enrolled"});
        crops[face].release();
    }
    std::erase_if(crops, std::mem_fn(&cv::Mat::empty));
    recognizer_->calibrate(crops, rate);
    result.faces = static_cast<int>(crops.size());
    return result;
}

} // namespace xfacekit
