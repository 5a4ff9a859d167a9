// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "detect/haar_detector.hpp"
#include "detect/yunet.hpp"
#include "fitting.hpp"
#include "xfacekit/photo_list.hpp"

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <cfloat>
#include <set>

namespace fit {
namespace {

using namespace xfacekit;

/// The benchmark tests on the first people of LFW.
constexpr size_t kTestedPeople = 40;

/// The share of the photos that may get a false box: of LFW's in the usual search, and of their corners in the lenient.
/// The latter is more, since that search is the last chance of a photo that should show a face.
constexpr double kUsualFalseBoxes = 0.002;
constexpr double kLenientFalseBoxes = 0.005;

/// A box is false only if YuNet has not even this score for a face there.
constexpr float kLeastScore = 0.3F;

constexpr int kCornerSide = 80;
constexpr int kStagings = 5;

/// The candidates that one search gives.
class Sample
{
public:
    Sample(const HaarCascades& cascades, Strictness strictness)
        : detector_(cascades, strictness, {{}, FLT_MAX})
    {
    }

    /// Adds the candidate that the finder would reach first, of those on the face.
    void addFace(const Portrait& portrait)
    {
        const Pyramid photo(portrait.image);
        std::vector<Detection> guesses =
            detector_.guess(photo, {{{}, portrait.image.size()}, std::max(portrait.face.side / 2, 20.F)});
        sortByStrength(guesses);
        ++faces_;
        for (const Detection& guess : guesses)
        {
            const auto candidate = detector_.examine(photo, guess.pose);
            if (candidate &&
                cv::norm(candidate->pose.centre - portrait.face.centre) < portrait.face.side / 4 &&
                std::abs(std::log2(candidate->pose.side / portrait.face.side)) < 0.5F)
            {
                onFaces_.push_back(candidate->facts);
                return;
            }
        }
    }

    /// Adds the candidates beside the boxes.
    void addFalseAlarms(const cv::Mat& image, const std::vector<cv::Rect2f>& boxes, float smallestFace)
    {
        const auto isBeside = [&](const FacePose& pose) {
            return std::ranges::none_of(boxes,
                                        [&](const cv::Rect2f& box) { return box.contains(pose.centre); });
        };
        const Pyramid photo(image);
        std::vector<Candidate>& alarms = alarms_.emplace_back();
        imageSize_ = image.size();
        for (const Detection& guess : detector_.guess(photo, {{{}, image.size()}, smallestFace}))
            if (isBeside(guess.pose))
                if (const auto candidate = detector_.examine(photo, guess.pose);
                    candidate && isBeside(candidate->pose))
                    alarms.push_back(*candidate);
    }

    /// The weights are a logistic regression's, and the threshold lets this share of the photos have a false box.
    EvidenceRule fitRule(double falseBoxes, std::ostream& log) const
    {
        const Facts weights = regress();
        std::vector<float> worst;
        for (const std::vector<Candidate>& alarms : alarms_)
        {
            float& evidence = worst.emplace_back(-FLT_MAX);
            for (const Candidate& alarm : alarms)
                evidence =
                    std::max(evidence, weights.dot(alarm.facts) + allowanceFor(alarm.pose, imageSize_));
        }
        std::ranges::sort(worst, std::greater());
        const float threshold = worst.at(cvRound(falseBoxes * static_cast<double>(worst.size())));
        log << faces_ << " faces, " << onFaces_.size() << " with a candidate, "
            << std::count_if(onFaces_.begin(), onFaces_.end(),
                             [&](const Facts& facts) { return weights.dot(facts) > threshold; })
            << " above the threshold; " << worst.size() << " photos searched for false alarms\n";
        return {weights, threshold};
    }

private:
    /// Newton's method, with a standard normal prior on the weights.
    Facts regress() const
    {
        using Vector = cv::Vec<double, Facts::channels + 1>;
        using Matrix = cv::Matx<double, Vector::channels, Vector::channels>;
        Vector weights;
        for (int iteration = 0; iteration < 30; ++iteration)
        {
            Vector gradient = weights;
            Matrix hessian = Matrix::eye();
            const auto add = [&](const Facts& facts, double isFace) {
                const Vector x(facts[0], facts[1], facts[2], facts[3], 10); // The bias has a wider prior
                const double chance = 1 / (1 + std::exp(-weights.dot(x)));
                gradient += (chance - isFace) * x;
                hessian += chance * (1 - chance) * x * x.t();
            };
            for (const Facts& facts : onFaces_)
                add(facts, 1);
            for (const std::vector<Candidate>& alarms : alarms_)
                for (const Candidate& alarm : alarms)
                    add(alarm.facts, 0);
            weights -= hessian.solve(gradient, cv::DECOMP_CHOLESKY);
        }
        return cv::Vec4d(weights.val);
    }

    HaarDetector detector_;
    int faces_ = 0;
    std::vector<Facts> onFaces_;
    std::vector<std::vector<Candidate>> alarms_; ///< For each photo
    cv::Size imageSize_;                         ///< They are all alike
};

/// The corners of a photo that show no face.
std::vector<cv::Mat> emptyCorners(const cv::Mat& image, const std::vector<cv::Rect2f>& boxes)
{
    std::vector<cv::Mat> corners;
    for (const int x : {0, image.cols - kCornerSide})
        for (const int y : {0, image.rows - kCornerSide})
            if (const cv::Rect corner(x, y, kCornerSide, kCornerSide);
                std::ranges::all_of(boxes, [&](const cv::Rect2f& box) {
                    return (box & cv::Rect2f(corner)).area() < box.area() / 10;
                }))
                corners.push_back(image(corner));
    return corners;
}

void writeRule(const EvidenceRule& rule, std::ostream& out)
{
    const auto [frontal, eyes, verifier, profile] = rule.weights.val;
    out << cv::format("{{%.3fF, %.3fF, %.3fF, %.3fF}, %.3fF},\n", frontal, eyes, verifier, profile,
                      rule.threshold);
}

} // namespace

void writeEvidence(const std::string& data, const std::string& yunet, std::ostream& out, std::ostream& log)
{
    const HaarCascades cascades;
    Sample usual(cascades, Strictness::kUsual);
    Sample lenient(cascades, Strictness::kLenient);

    Yunet marker(yunet);
    std::set<std::string> people;
    for (const NamedPhoto& photo : listPhotos(data + "/lfw").photos)
    {
        people.insert(photo.name);
        if (people.size() <= kTestedPeople)
            continue;
        const cv::Mat colour = readColourPhoto(photo.file);
        const cv::Mat grey = toGrey(colour);
        std::vector<cv::Rect2f> boxes;
        for (const YunetFace& face : marker.detect(colour, kLeastScore))
            boxes.push_back(face.box);
        usual.addFalseAlarms(grey, boxes, static_cast<float>(FinderOptions().smallestFace));
        for (const cv::Mat& corner : emptyCorners(grey, boxes))
            lenient.addFalseAlarms(corner, {}, kCornerSide / 4.F);
    }

    cv::RNG random(1);
    const std::vector<Portrait> portraits = readFairFace(data, kLastForVerifier + 1, kLastForEvidence);
    for (const Portrait& portrait : portraits)
    {
        const cv::Mat background = drawClutter(portraits, random);
        for (int staging = 0; staging < kStagings; ++staging)
        {
            const Portrait staged = stage(portrait, background, random);
            usual.addFace(staged);
            lenient.addFace(staged);
        }
    }

    out << "// Written by `xface_fit_finder evidence`: the facts' weights, and the threshold.\n";
    writeRule(usual.fitRule(kUsualFalseBoxes, log << "Usual: "), out);
    writeRule(lenient.fitRule(kLenientFalseBoxes, log << "Lenient: "), out);
}

} // namespace fit
