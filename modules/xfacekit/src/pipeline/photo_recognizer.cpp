// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/photo_recognizer.hpp"

#include "../jobs.hpp"
#include "roster.hpp"
#include "xfacekit/model_file.hpp"

#include <opencv2/xface/dnn_recognizer.hpp>

#include <algorithm>
#include <cfloat>
#include <utility>

namespace xfacekit {
namespace {

constexpr size_t kMaxBatchFiles = 256;

Person requirePerson(const std::vector<Person>& people, const std::string& name)
{
    const std::optional<Person> person = Roster(people).find(normalName(name));
    if (!person)
        CV_Error(cv::Error::StsObjectNotFound, "nobody named \"" + name + "\" is enrolled");
    return *person;
}

/// Gives one match for each face.
std::vector<Match> matchEach(const PhotoRecognizer& model, const std::vector<Face>& faces)
{
    const cv::face::GalleryRecognizer& recognizer = *model.recognizer();
    if (recognizer.empty())
        CV_Error(cv::Error::StsError, "nobody is enrolled in the model");
    std::vector<cv::Mat> crops(faces.size());
    std::ranges::transform(faces, crops.begin(), [](const Face& face) { return face.crop; });
    std::vector<int> labels;
    std::vector<double> distances;
    recognizer.predictNearest(crops, labels, distances);
    std::vector<Match> matches(faces.size());
    for (size_t i = 0; i < faces.size(); ++i)
        matches[i] = {faces[i].box, nameOf(recognizer, labels[i]), distances[i], model.accepts(distances[i])};
    return matches;
}

/// A recognizer puts a crop that is all but flat at DBL_MAX from everybody. Such a crop shows no face.
std::vector<Match> withoutBlanks(std::vector<Match> matches)
{
    const auto isBlank = [](const Match& match) { return match.distance == DBL_MAX; };
    std::erase_if(matches, isBlank);
    return matches;
}

} // namespace

std::optional<double> thresholdOf(const cv::face::GalleryRecognizer& recognizer)
{
    if (const double own = recognizer.getThreshold(); own < DBL_MAX)
        return own;
    return recognizer.hasScale() ? std::optional(kStrangerDistance) : std::nullopt;
}

std::string nameOf(const cv::face::GalleryRecognizer& recognizer, int label)
{
    const std::string info = recognizer.getLabelInfo(label);
    return info.empty() ? std::to_string(label) : info;
}

std::vector<Person> listPeople(const cv::face::GalleryRecognizer& recognizer)
{
    std::vector<int> labels;
    std::vector<int> photos;
    recognizer.getPeople(labels, photos);
    std::vector<Person> people;
    people.reserve(labels.size());
    for (size_t i = 0; i < labels.size(); ++i)
        people.push_back({nameOf(recognizer, labels[i]), labels[i], photos[i]});
    return people;
}

Person removePerson(cv::face::GalleryRecognizer& recognizer, const std::string& name)
{
    Person person = requirePerson(listPeople(recognizer), name);
    recognizer.remove(person.label);
    return person;
}

PhotoRecognizer::PhotoRecognizer(const std::string& algorithm, const FinderOptions& options)
    : PhotoRecognizer(cv::face::createRecognizer(algorithm), FaceFinder(options))
{
    if (recognizer_->hasScale())
        recognizer_->setThreshold(kStrangerDistance);
}

PhotoRecognizer PhotoRecognizer::withNetwork(const std::string& networkFile, FinderOptions options)
{
    const auto recognizer = cv::face::DnnRecognizer::create(networkFile);
    recognizer->setThreshold(kStrangerDistance);
    options.networkCrops = true;
    return {recognizer, FaceFinder(options)};
}

PhotoRecognizer::PhotoRecognizer(cv::Ptr<cv::face::GalleryRecognizer> recognizer, FaceFinder finder)
    : recognizer_(std::move(recognizer)), finder_(std::move(finder))
{
    recordFinder(*recognizer_, finder_.options());
}

PhotoRecognizer PhotoRecognizer::load(const std::string& file, const std::string& yunet, int smallestFace,
                                      const std::string& network)
{
    auto recognizer = readModelFile(file, network);
    FinderOptions options = recordedFinder(*recognizer);
    options.smallestFace = smallestFace;
    if (!yunet.empty())
    {
        if (options.yunet.empty())
            CV_Error(cv::Error::StsBadArg,
                     file + " was not trained with YuNet, and its faces must be cropped as they were then");
        options.yunet = yunet;
    }
    return {std::move(recognizer), FaceFinder(options)};
}

std::optional<double> PhotoRecognizer::threshold() const
{
    return threshold_ ? threshold_ : thresholdOf(*recognizer_);
}

void PhotoRecognizer::setThreshold(double threshold)
{
    if (std::isnan(threshold))
        CV_Error(cv::Error::StsBadArg, "the threshold is NaN");
    threshold_ = threshold;
}

bool PhotoRecognizer::accepts(double distance) const
{
    const std::optional<double> limit = threshold();
    return limit && distance < *limit && distance < DBL_MAX;
}

Person PhotoRecognizer::remove(const std::string& name)
{
    return removePerson(*recognizer_, name);
}

std::vector<Person> PhotoRecognizer::people() const
{
    return listPeople(*recognizer_);
}

std::vector<Match> PhotoRecognizer::identify(const cv::Mat& photo) const
{
    return match(finder_.find(photo));
}

void PhotoRecognizer::identifyFiles(const std::vector<std::string>& files,
                                    const std::function<void(const IdentifiedFile&)>& report) const
{
    // The first files are answered soon, and the later ones in batches that are large enough to be quick.
    size_t batch = std::max(cv::getNumThreads(), 1);
    for (size_t begin = 0; begin < files.size(); begin += batch, batch = std::min(2 * batch, kMaxBatchFiles))
    {
        std::vector<SearchedFile> searched(std::min(batch, files.size() - begin));
        runJobs(static_cast<int>(searched.size()),
                [&](int i) { searched[i] = finder_.searchFile(files[begin + i]); });
        std::vector<Face> faces;
        for (const SearchedFile& file : searched)
            faces.insert(faces.end(), file.faces.begin(), file.faces.end());
        const std::vector<Match> matches = matchEach(*this, faces);
        auto next = matches.begin();
        for (size_t i = 0; i < searched.size(); ++i)
        {
            const auto first =
                std::exchange(next, next + static_cast<std::ptrdiff_t>(searched[i].faces.size()));
            report({files[begin + i], withoutBlanks({first, next}), searched[i].error});
        }
    }
}

std::vector<Match> PhotoRecognizer::match(const std::vector<Face>& faces) const
{
    return withoutBlanks(matchEach(*this, faces));
}

Match PhotoRecognizer::verify(const std::vector<Face>& faces, const std::string& name) const
{
    const Person person = requirePerson(people(), name);
    if (!threshold())
        CV_Error(cv::Error::StsBadArg, kNoScaleAdvice);
    std::vector<Match> matches;
    for (const Face& face : faces)
    {
        const double distance = recognizer_->verify(face.crop, person.label);
        matches.push_back({face.box, person.name, distance, accepts(distance)});
    }
    matches = withoutBlanks(matches);
    if (matches.empty())
        CV_Error(cv::Error::StsBadArg, "no face found");
    return *std::ranges::min_element(matches,
                                     [](const Match& a, const Match& b) { return a.distance < b.distance; });
}

} // namespace xfacekit
