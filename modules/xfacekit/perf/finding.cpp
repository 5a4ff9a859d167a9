// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// How quickly and how surely faces are found, beside YuNet and a tutorial's Haar call. doc/finding.md has the results.

#include "detect/cascade.hpp"
#include "detect/yunet.hpp"
#include "xfacekit/photo_recognizer.hpp"
#include "xfacekit/result_table.hpp"

#include <opencv2/face.hpp>
#include <opencv2/imgproc.hpp>
#include <opencv2/objdetect.hpp>
#include <opencv2/videoio.hpp>
#if CV_VERSION_MAJOR >= 5
#include <opencv2/xobjdetect.hpp>
#endif

#include <algorithm>
#include <ctime>
#include <fstream>
#include <iostream>
#include <map>

namespace {

using namespace xfacekit;
using Images = std::vector<cv::Mat>;
using Boxes = std::vector<cv::Rect>;

/// The score from which YuNet's faces are taken as true, and that below which a box is taken as false.
constexpr float kSureScore = 0.8F;
constexpr float kDoubtfulScore = 0.5F;

struct Finder
{
    std::string name;
    std::function<Boxes(const cv::Mat&)> find;
};

/// From a photo to the name of the nearest person.
struct Namer
{
    std::string name;
    std::function<std::string(const cv::Mat&)> nameOf;
};

template <typename Work>
double cpuMilliseconds(const Work& work)
{
    const std::clock_t start = std::clock();
    work();
    return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// The mean CPU time of each contender. They take turns at each photo, so that a busy host slows all alike.
template <typename Contender, typename Call>
std::vector<double> timeInTurns(const std::vector<Contender>& contenders, Call Contender::* call,
                                const Images& photos)
{
    std::vector<double> times(contenders.size());
    for (const Contender& contender : contenders)
        (contender.*call)(photos.at(0)); // A network plans its memory for each new size
    for (const cv::Mat& photo : photos)
        for (size_t i = 0; i < contenders.size(); ++i)
            times[i] +=
                cpuMilliseconds([&] { (contenders[i].*call)(photo); }) / static_cast<double>(photos.size());
    return times;
}

std::string percent(size_t part, size_t whole)
{
    return formatNumber(100.0 * static_cast<double>(part) / static_cast<double>(whole));
}

cv::Point centreOf(const cv::Rect& box)
{
    return (box.tl() + box.br()) / 2;
}

bool anyMatches(const Boxes& boxes, const cv::Rect& box)
{
    return std::ranges::any_of(boxes, [&](const cv::Rect& other) {
        return box.contains(centreOf(other)) && other.contains(centreOf(box)) &&
               std::max(box.height, other.height) < 2 * std::min(box.height, other.height);
    });
}

Finder finderOf(const std::string& name, const FinderOptions& options, bool video = false)
{
    return {name, [finder = FaceFinder(options), video](const cv::Mat& photo) {
                Boxes boxes;
                for (const Face& face :
                     video ? finder.follow(photo, {}, {{{}, photo.size()}}) : finder.find(photo))
                    boxes.push_back(face.box);
                return boxes;
            }};
}

Finder yunetAlone(const std::string& file, float leastScore)
{
    return {"YuNet alone", [network = Yunet(file), leastScore](const cv::Mat& photo) mutable {
                Boxes boxes;
                for (const YunetFace& face : network.detect(photo, leastScore))
                    boxes.emplace_back(face.box);
                return boxes;
            }};
}

Finder tutorialFinder()
{
    return {"One Haar call", [cascade = cv::CascadeClassifier(cascadeFile(
                                  "haarcascade_frontalface_default.xml"))](const cv::Mat& photo) mutable {
                Boxes boxes;
                cascade.detectMultiScale(toGrey(photo), boxes, 1.1, 5, 0, {30, 30});
                return boxes;
            }};
}

Namer xfaceNamer(const std::string& name, PhotoRecognizer model, const std::vector<NamedPhoto>& gallery)
{
    model.enrol({gallery, {}}, {}, Twins::kAllow);
    return {name, [model](const cv::Mat& photo) {
                const std::vector<Match> faces = model.identify(photo);
                return faces.empty() ? "" : faces[0].nearest;
            }};
}

Namer lbphNamer(const std::vector<NamedPhoto>& gallery)
{
    const auto cut = [finder = tutorialFinder()](const cv::Mat& photo) {
        const Boxes boxes = finder.find(photo);
        const auto largest = std::ranges::max_element(
            boxes, [](const cv::Rect& a, const cv::Rect& b) { return a.area() < b.area(); });
        return boxes.empty() ? cv::Mat() : toGrey(photo(*largest));
    };
    Images crops;
    std::vector<int> indices;
    for (size_t index = 0; index < gallery.size(); ++index)
    {
        if (const cv::Mat crop = cut(readColourPhoto(gallery[index].file)); !crop.empty())
        {
            crops.push_back(crop);
            indices.push_back(static_cast<int>(index));
        }
    }
    const auto lbph = cv::face::LBPHFaceRecognizer::create();
    lbph->train(crops, indices);
    return {"One Haar call and LBPH", [=](const cv::Mat& photo) {
                const cv::Mat crop = cut(photo);
                return crop.empty() ? "" : gallery[lbph->predict(crop)].name;
            }};
}

Namer pretrainedNamer(const std::vector<NamedPhoto>& gallery, const std::string& yunetFile,
                      const std::string& networkFile)
{
    const auto describe = [yunet = std::make_shared<Yunet>(yunetFile),
                           network = cv::FaceRecognizerSF::create(networkFile, "")](const cv::Mat& photo) {
        std::vector<YunetFace> faces = yunet->detect(photo, kSureScore);
        const auto largest = std::ranges::max_element(
            faces, [](const YunetFace& a, const YunetFace& b) { return a.box.area() < b.box.area(); });
        cv::Mat features;
        if (faces.empty())
            return features;
        cv::Mat crop;
        network->alignCrop(photo, cv::Mat(1, sizeof(YunetFace) / sizeof(float), CV_32F, &*largest), crop);
        network->feature(crop, features);
        return cv::Mat(features / cv::norm(features));
    };
    cv::Mat known;
    std::vector<std::string> names;
    for (const NamedPhoto& photo : gallery)
    {
        known.push_back(describe(readColourPhoto(photo.file)));
        names.resize(known.rows, photo.name);
    }
    return {"YuNet and the network", [=](const cv::Mat& photo) {
                const cv::Mat features = describe(photo);
                if (features.empty())
                    return std::string();
                const cv::Mat1f cosines = known * features.t();
                return names[std::ranges::max_element(cosines) - cosines.begin()];
            }};
}

/// Covers the face from the bridge of the nose to the chin with a plain mask.
cv::Mat masked(const cv::Mat& photo, const YunetFace& face, const cv::Scalar& colour)
{
    const cv::Point2f eyes = (face.leftEye + face.rightEye) / 2;
    const cv::Point2f across = face.rightEye - face.leftEye;
    const cv::Point2f down = (face.leftMouth + face.rightMouth) / 2 - eyes;
    std::vector<cv::Point> outline;
    for (const cv::Point2f corner : {cv::Point2f(0, 0.3F),
                                     {0.95F, 0.5F},
                                     {0.8F, 1.3F},
                                     {0.25F, 1.8F},
                                     {-0.25F, 1.8F},
                                     {-0.8F, 1.3F},
                                     {-0.95F, 0.5F}})
        outline.emplace_back(eyes + corner.x * across + corner.y * down);
    cv::Mat covered = photo.clone();
    cv::fillConvexPoly(covered, outline, colour, cv::LINE_AA);
    return covered;
}

/// Sets the first of the frames side by side, as many across as down.
cv::Mat mosaicOf(const Images& frames, int across)
{
    CV_Assert(static_cast<int>(frames.size()) >= across * across);
    Images rows(across);
    for (int row = 0; row < across; ++row)
        cv::hconcat(&frames[row * across], across, rows[row]);
    cv::Mat mosaic;
    cv::vconcat(rows, mosaic);
    return mosaic;
}

/// The nose lies beside the middle of the face by more than a twelfth of its height.
bool halfTurned(const YunetFace& face)
{
    const cv::Point2f middle = (face.leftEye + face.rightEye + face.leftMouth + face.rightMouth) / 4;
    return std::abs(face.nose.x - middle.x) > face.box.height / 12;
}

class Benchmark
{
public:
    Benchmark(std::string data, const std::string& yunet)
        : data_(std::move(data)), yunet_(yunet),
          finders_{finderOf("xface", {}), finderOf("xface, as a frame", {}, true),
                   finderOf("xface with YuNet", {false, yunet}), yunetAlone(yunet, kSureScore),
                   tutorialFinder()}
    {
        std::map<std::string, int> seen;
        for (const NamedPhoto& photo : listPhotos(data_ + "/lfw").photos)
        {
            const int index = seen[photo.name]++;
            if (index < 5 && seen.size() <= 40)
                gallery_.push_back(photo);
            else if (index >= 5 && index < 10 && seen.size() <= 40)
                probes_.push_back(photo);
        }
        for (const NamedPhoto& probe : probes_)
            portraits_.push_back(readColourPhoto(probe.file));
        for (const std::string& clip : expandFolders({data_ + "/door"}))
        {
            cv::VideoCapture video(clip);
            cv::Mat frame;
            for (int index = 0; video.read(frame); ++index)
                if (index % 30 == 15)
                    frames_.push_back(frame.clone());
        }
    }

    Table timeFinding() const
    {
        Table table = tableOf("Time to find faces", "Milliseconds of CPU time on one thread.", {"Photo"});
        Images empty;
        for (const cv::Mat& frame : frames_) // The floor and the legs
            cv::resize(frame(cv::Rect(160, 240, 320, 240)), empty.emplace_back(), frame.size());
        Images large(1);
        cv::resize(readColourPhoto(data_ + "/groups/6.jpg"), large[0], {4242, 2828});
        for (const auto& [name, photos] : std::vector<std::pair<std::string, Images>>{
                 {"250x250", portraits_},
                 {"640x480", frames_},
                 {"640x480, no face", empty},
                 {"1280x960, 4 frames",
                  {mosaicOf(frames_, 2), mosaicOf({frames_.rbegin(), frames_.rend()}, 2)}},
                 {"3840x2880, 36 frames", {mosaicOf(frames_, 6)}},
                 {"12 megapixels, 37 faces", large}})
        {
            table.rows.push_back({name});
            for (const double time : timeInTurns(finders_, &Finder::find, photos))
                table.rows.back().push_back(formatNumber(time));
        }
        return table;
    }

    Table timeNaming(const std::string& network) const
    {
        const std::vector<Namer> namers{
            xfaceNamer("xface", PhotoRecognizer(), gallery_),
            xfaceNamer("xface with the network", PhotoRecognizer::withNetwork(network), gallery_),
            lbphNamer(gallery_), pretrainedNamer(gallery_, yunet_, network)};
        const std::vector<double> small = timeInTurns(namers, &Namer::nameOf, portraits_);
        const std::vector<double> large = timeInTurns(namers, &Namer::nameOf, frames_);
        Table table{"From photo to name",
                    "40 people of lfw with five photos each. The largest face gets the nearest name.",
                    {"", "250x250, ms", "640x480, ms", "Per cent named rightly"},
                    {}};
        for (size_t i = 0; i < namers.size(); ++i)
        {
            size_t right = 0;
            for (size_t probe = 0; probe < probes_.size(); ++probe)
                right += namers[i].nameOf(portraits_[probe]) == probes_[probe].name ? 1 : 0;
            table.rows.push_back({namers[i].name, formatNumber(small[i]), formatNumber(large[i]),
                                  percent(right, probes_.size())});
        }
        return table;
    }

    Table countFaces() const
    {
        Tallies tallies;
        countGroups(tallies);
        countMasked(tallies);
        countFairFace(tallies);
        Table table =
            tableOf("Faces found", "Per cent of the faces, and the number of false boxes.", {"", "Faces"});
        for (const auto& [name, tally] : tallies)
        {
            table.rows.push_back({name, tally.faces == 0 ? "" : std::to_string(tally.faces)});
            for (const auto& [finder, found] : tally.found)
                table.rows.back().push_back(tally.faces == 0 ? std::to_string(found)
                                                             : percent(found, tally.faces));
        }
        return table;
    }

private:
    struct Tally
    {
        size_t faces = 0;
        std::map<size_t, size_t> found; ///< By finder
    };
    using Tallies = std::map<std::string, Tally>;

    Table tableOf(const std::string& title, const std::string& note, std::vector<std::string> header) const
    {
        for (const Finder& finder : finders_)
            header.push_back(finder.name);
        return {title, note, header, {}};
    }

    std::vector<Boxes> findWithEach(const cv::Mat& photo) const
    {
        std::vector<Boxes> found(finders_.size());
        std::ranges::transform(finders_, found.begin(),
                               [&](const Finder& finder) { return finder.find(photo); });
        return found;
    }

    static void count(const std::vector<Boxes>& found, const cv::Rect& face, Tally& tally)
    {
        ++tally.faces;
        for (size_t i = 0; i < found.size(); ++i)
            tally.found[i] += anyMatches(found[i], face) ? 1 : 0;
    }

    void countGroups(Tallies& tallies) const
    {
        const Finder sure = yunetAlone(yunet_, kSureScore);
        const Finder doubtful = yunetAlone(yunet_, kDoubtfulScore);
        for (const std::string& file : expandFolders({data_ + "/groups"}))
        {
            const cv::Mat photo = readColourPhoto(file);
            const std::vector<Boxes> found = findWithEach(photo);
            for (const cv::Rect& face : sure.find(photo))
                if (face.height >= FinderOptions().smallestFace)
                    count(found, face, tallies["groups"]);
            const Boxes possible = doubtful.find(photo);
            for (size_t i = 0; i < found.size(); ++i)
                for (const cv::Rect& box : found[i])
                    tallies["groups, false boxes"].found[i] += anyMatches(possible, box) ? 0 : 1;
            countEmptyPieces(photo, possible, tallies["pieces without a face that get a box"]);
        }
    }

    /// A photo without a face is searched hardest.
    void countEmptyPieces(const cv::Mat& photo, const Boxes& faces, Tally& tally) const
    {
        const int side = photo.cols / 12;
        for (cv::Rect piece(0, 0, side, side); piece.br().y <= photo.rows; piece.y += side)
        {
            for (piece.x = 0; piece.br().x <= photo.cols; piece.x += side)
            {
                if (std::ranges::any_of(faces, [&](const cv::Rect& face) { return !(face & piece).empty(); }))
                    continue;
                ++tally.faces;
                const std::vector<Boxes> found = findWithEach(photo(piece));
                for (size_t i = 0; i < found.size(); ++i)
                    tally.found[i] += found[i].empty() ? 0 : 1;
            }
        }
    }

    void countMasked(Tallies& tallies) const
    {
        Yunet landmarks(yunet_);
        for (const cv::Mat& photo : portraits_)
        {
            for (const YunetFace& face : landmarks.detect(photo, kSureScore))
            {
                if (!face.box.contains(cv::Point(photo.size() / 2)))
                    continue;
                count(findWithEach(photo), face.box, tallies["lfw"]);
                count(findWithEach(masked(photo, face, {230, 200, 160})), face.box,
                      tallies["lfw, blue mask"]);
                count(findWithEach(masked(photo, face, {40, 40, 40})), face.box, tallies["lfw, black mask"]);
            }
        }
    }

    /// Its photos are tight crops, so each is set in a grey frame.
    void countFairFace(Tallies& tallies) const
    {
        constexpr int kFirstTested = 2001;
        const cv::Rect face(40, 40, 112, 112);
        Yunet landmarks(yunet_);
        std::ifstream labels(data_ + "/fairface/labels.csv");
        std::string file;
        std::string gender;
        std::string race;
        for (int row = 0; std::getline(labels, file, ',') && std::getline(labels, gender, ',') &&
                          std::getline(labels, race);
             ++row)
        {
            if (row < kFirstTested)
                continue;
            const cv::Mat photo(192, 192, CV_8UC3, cv::Scalar::all(128));
            cv::resize(readColourPhoto(data_ + "/fairface/" + file), photo(face), face.size(), 0, 0,
                       cv::INTER_AREA);
            const std::vector<Boxes> found = findWithEach(photo);
            const std::vector<YunetFace> marked = landmarks.detect(photo, kDoubtfulScore);
            count(found, face, tallies["fairface"]);
            count(found, face, tallies["fairface, gender: " + gender]);
            count(found, face, tallies["fairface, race: " + race.substr(0, race.find('\r'))]);
            if (!marked.empty())
                count(found, face,
                      tallies[halfTurned(marked[0]) ? "fairface, pose: half-turned"
                                                    : "fairface, pose: frontal"]);
        }
    }

    std::string data_;
    std::string yunet_;
    std::vector<Finder> finders_;
    std::vector<NamedPhoto> gallery_;
    std::vector<NamedPhoto> probes_;
    Images portraits_; ///< Of the probes
    Images frames_;
};

} // namespace

int main(int argc, char** argv)
try
{
    if (argc != 4)
    {
        std::cerr << "Usage: xface_finding DATA YUNET NETWORK\n";
        return 2;
    }
    cv::setNumThreads(1);
    const Benchmark benchmark(argv[1], argv[2]);
    std::cout << toMarkdown(benchmark.timeFinding()) << std::endl;
    std::cout << toMarkdown(benchmark.timeNaming(argv[3])) << std::endl;
    std::cout << toMarkdown(benchmark.countFaces());
    return 0;
}
catch (const std::exception& error)
{
    std::cerr << error.what() << '\n';
    return 1;
}
