// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "rule_fitting.hpp"

#include "perceptron.hpp"

#include <xfacekit/random.hpp>

#include <algorithm>
#include <utility>

namespace fit {
namespace {

using cv::xface::kFacts;
using cv::xface::Rule;

constexpr int kInputs = kFacts + 1;
constexpr int kPhotoBands = 4;
constexpr int kKindsOfGallery = 2 * 3 * kPhotoBands;

struct Example
{
    const Attempt* attempt;
    int gallery;
    int kind;      ///< Of population and gallery
    double weight; ///< The strangers of one gallery weigh 1 together, and its people their importance
    double doubt = 0;

    bool isStranger() const { return attempt->truth == Attempt::kStranger; }
    bool isRight() const
    {
        return attempt->truth == Attempt::kRightPerson || attempt->truth == Attempt::kEnrolledPhoto;
    }
};

int kindOf(const Trial& trial)
{
    const int size = static_cast<int>(trial.people > 1) + static_cast<int>(trial.people > 9);
    const int photos = static_cast<int>(trial.photosEach > 1) + static_cast<int>(trial.photosEach > 3) +
                       static_cast<int>(trial.photosEach > 5);
    return ((trial.population * 2 + static_cast<int>(trial.others > 0)) * 3 + size) * kPhotoBands + photos;
}

std::vector<Example> makeExamples(const std::vector<const Trial*>& trials, const std::vector<Aim>& aims)
{
    std::vector<Example> examples;
    for (int gallery = 0; std::cmp_less(gallery, trials.size()); ++gallery)
    {
        const Trial& trial = *trials[gallery];
        std::array<double, Attempt::kNonFace + 1> counts{};
        for (const Attempt& attempt : trial.attempts)
            ++counts[attempt.truth];
        const double probes = std::max(counts[Attempt::kRightPerson] + counts[Attempt::kWrongPerson], 4.0);
        const Aim& aim = aims[trial.population];
        const bool isPair = trial.people + trial.others == 1 && trial.photosEach == 1;
        const bool hasIdPhotos = trial.people >= 10 && trial.photosEach == 1;
        const double importance =
            aim.importance * (isPair ? aim.pairImportance : 1) * (hasIdPhotos ? aim.idPhotoImportance : 1);
        const std::array<double, Attempt::kNonFace + 1> weights = {
            1 / std::max(counts[Attempt::kStranger], 20.0), importance / probes, 1 / probes, 0.1, 0.5};
        for (const Attempt& attempt : trial.attempts)
            examples.push_back({&attempt, gallery, kindOf(trial), weights[attempt.truth]});
    }
    return examples;
}

cv::Mat_<float> findRange(const std::vector<Example>& examples)
{
    cv::Mat_<float> range(2, kFacts);
    std::vector<double> values(examples.size());
    for (int fact = 0; fact < kFacts; ++fact)
    {
        std::ranges::transform(examples, values.begin(),
                               [=](const Example& example) { return example.attempt->evidence[fact]; });
        std::ranges::sort(values);
        const size_t outliers = values.size() / 2000;
        range(0, fact) = static_cast<float>(values[outliers]);
        range(1, fact) = static_cast<float>(values.rbegin()[static_cast<std::ptrdiff_t>(outliers)]);
    }
    return range;
}

/// A rule's inputs for each example, with a mean of 0 and a deviation of 1, on which Adam works best.
struct StandardInputs
{
    StandardInputs(const std::vector<Example>& examples, const Rule& rule)
        : rows(static_cast<int>(examples.size()), kInputs)
    {
        for (int row = 0; row < rows.rows; ++row)
            std::copy_n(rule.inputs(examples[row].attempt->evidence).begin(), kInputs, rows[row]);
        for (int fact = 0; fact < kFacts; ++fact)
        {
            cv::Scalar mean;
            cv::Scalar deviation;
            cv::meanStdDev(rows.col(fact), mean, deviation);
            means[fact] = mean[0];
            gains[fact] = deviation[0] > 0.01 ? 1 / deviation[0] : 0;
            rows.col(fact).convertTo(rows.col(fact), CV_32F, gains[fact], -gains[fact] * means[fact]);
        }
    }

    /// The weights that give on the rule's own inputs what these give on the rows.
    cv::Mat_<float> foldedInto(cv::Mat_<float> weights) const
    {
        for (int unit = 0; unit < weights.rows; ++unit)
        {
            for (int fact = 0; fact < kFacts; ++fact)
            {
                weights(unit, fact) *= static_cast<float>(gains[fact]);
                weights(unit, kFacts) -= static_cast<float>(weights(unit, fact) * means[fact]);
            }
        }
        return weights;
    }

    cv::Mat_<float> rows;
    std::array<double, kFacts> means{};
    std::array<double, kFacts> gains{};
};

double sigmoid(double x)
{
    return 1 / (1 + std::exp(-x));
}

/// The slope of an example's loss in its doubt.
double errorOf(const Example& example, double doubt)
{
    return sigmoid(doubt) - (example.isRight() ? 0 : 1);
}

/// What it costs to admit a stranger: the sum of a cost for the kind of gallery, and one for the gallery itself.
class StrangerCosts
{
public:
    StrangerCosts(const std::vector<Aim>& aims, int galleries)
        : aims_(aims), ofKinds_(aims.size() * kKindsOfGallery, kFirstCost), ofGalleries_(galleries)
    {
    }

    double weightOf(const Example& example) const
    {
        return example.weight * (example.isStranger()
                                     ? aims_[example.kind / kKindsOfGallery].caution *
                                           (ofKinds_[example.kind] + ofGalleries_[example.gallery])
                                     : 1);
    }

    void adjust(const std::vector<Example>& examples)
    {
        std::vector<double> tried(ofKinds_.size());
        std::vector<double> admitted(ofKinds_.size());
        std::vector<double> softlyAdmitted(ofGalleries_.size());
        for (const Example& example : examples)
        {
            if (!example.isStranger())
                continue;
            tried[example.kind] += example.weight;
            admitted[example.kind] += example.doubt < 0 ? example.weight : 0;
            softlyAdmitted[example.gallery] += example.weight * sigmoid(-2 * example.doubt);
        }
        for (size_t kind = 0; kind < ofKinds_.size(); ++kind)
        {
            const double excess =
                (admitted[kind] / allowedIn(kind) + kImaginedGalleries) / (tried[kind] + kImaginedGalleries);
            ofKinds_[kind] = std::clamp(ofKinds_[kind] * std::pow(excess, kPace), 1.0, kHighestCost);
        }
        for (size_t gallery = 0; gallery < ofGalleries_.size(); ++gallery)
            ofGalleries_[gallery] +=
                kPace * (kCostPerExcess * std::max(softlyAdmitted[gallery] - kAllowedInOne, 0.0) -
                         ofGalleries_[gallery]);
    }

private:
    static constexpr double kFirstCost = 12;
    static constexpr double kHighestCost = 400;
    static constexpr double kPace = 0.3;
    static constexpr double kImaginedGalleries = 4; ///< They steady the kinds that are seldom drawn

    /// A mean would hide the few galleries whose people have many look-alikes, so each pays for its own excess.
    static constexpr double kAllowedInOne = 0.02;
    static constexpr double kCostPerExcess = 3000;

    double allowedIn(size_t kind) const
    {
        // Many photos name nearly everybody at a stricter limit, and an ordinary face draws more with each.
        const bool manyPhotos = kind % kPhotoBands == kPhotoBands - 1;
        return aims_[kind / kKindsOfGallery].admitted * (manyPhotos ? 0.5 : 1);
    }

    const std::vector<Aim>& aims_;
    std::vector<double> ofKinds_;
    std::vector<double> ofGalleries_;
};

/// Most strangers are far from the threshold and teach nothing, so examples are drawn by their error.
double hardnessOf(const Example& example)
{
    return 0.02 + std::abs(errorOf(example, example.doubt));
}

/// Trains for one round, while the rate falls from the first to the last.
void trainRound(Perceptron& network, const std::vector<Example>& examples, const cv::Mat& inputs,
                const StrangerCosts& costs, int steps, cv::Vec2d rates, cv::RNG& random)
{
    constexpr int kBatch = 256;
    double total = 0;
    double hardTotal = 0;
    for (const Example& example : examples)
    {
        total += costs.weightOf(example);
        hardTotal += costs.weightOf(example) * hardnessOf(example);
    }
    // Systematic sampling: an example is drawn whenever the running sum passes another stride.
    const double stride = hardTotal / (steps * kBatch);
    std::vector<int> drawn;
    double left = random.uniform(0.0, stride);
    for (int i = 0; i < inputs.rows; ++i)
        for (left -= costs.weightOf(examples[i]) * hardnessOf(examples[i]); left < 0; left += stride)
            drawn.push_back(i);
    drawn.resize(static_cast<size_t>(steps) * kBatch);
    cv::randShuffle(drawn, 1, &random);

    cv::Mat_<float> batch(kBatch, kInputs);
    for (int step = 0; step < steps; ++step)
    {
        const int* chosen = &drawn[static_cast<size_t>(step) * kBatch];
        for (int row = 0; row < kBatch; ++row)
            std::copy_n(inputs.ptr<float>(chosen[row]), kInputs, batch[row]);
        const auto slopeOf = [&](int row, double doubt) {
            const Example& example = examples[chosen[row]];
            return errorOf(example, doubt) * hardTotal / total / hardnessOf(example) / kBatch;
        };
        network.train(batch, slopeOf, rates[0] + (rates[1] - rates[0]) * step / steps);
    }
}

Perceptron fitNetwork(std::vector<Example> examples, const cv::Mat& inputs, const std::vector<Aim>& aims,
                      int steps, int seed)
{
    constexpr int kUnits = 48;
    constexpr int kRounds = 30;
    constexpr double kFirstRate = 0.02;
    cv::RNG random = xfacekit::seededRng({3, seed});
    Perceptron network(kInputs, kUnits, random);
    StrangerCosts costs(aims, examples.back().gallery + 1);
    for (int left = kRounds; left > 0; --left)
    {
        trainRound(network, examples, inputs, costs, steps,
                   cv::Vec2d(left, left - 1) * (kFirstRate / kRounds), random);
        const cv::Mat_<float> doubts = network.apply(inputs);
        for (int i = 0; i < inputs.rows; ++i)
            examples[i].doubt = doubts(i);
        costs.adjust(examples);
    }
    return network;
}

/// The doubt below which this share of some strangers lies.
double doubtAdmitting(std::vector<const Example*> strangers, double share)
{
    std::ranges::sort(strangers, [](auto* a, auto* b) { return a->doubt < b->doubt; });
    double left = 0;
    for (const Example* example : strangers)
        left += share * example->weight;
    for (const Example* example : strangers)
        if ((left -= example->weight) < 0)
            return example->doubt;
    return DBL_MAX;
}

/// Scales the doubt so that at 1, which is the distance 100, every population admits about two strangers in a hundred at most.
void setScale(const std::vector<Example>& examples, size_t populations, Rule& rule)
{
    std::vector<std::vector<const Example*>> strangers(populations);
    std::vector<double> leads;
    for (const Example& example : examples)
    {
        const cv::xface::Evidence& facts = example.attempt->evidence;
        if (example.isStranger())
            strangers[example.kind / kKindsOfGallery].push_back(&example);
        if (example.isRight() && example.doubt < 0 && facts[cv::xface::kInversePeople] < 1)
            leads.push_back(facts[cv::xface::kMargin] * (1 - facts[cv::xface::kRunnerUpShare]));
    }
    double unit = DBL_MAX;
    for (const std::vector<const Example*>& own : strangers)
        unit = std::min(unit, doubtAdmitting(own, 0.022));
    CV_CheckGT(unit, 0.0, "A population admits too many strangers");
    for (int row = 0; row < rule.weights.rows; ++row)
        rule.weights(row, kInputs) /= static_cast<float>(unit);

    // When the right person is named, the next is beyond 100 in 99 cases of a hundred.
    std::ranges::sort(leads);
    rule.slope = std::round(100 / leads[leads.size() / 100]);
}

} // namespace

Rule fitRule(const std::vector<const Trial*>& trials, const std::vector<Aim>& aims, int steps)
{
    // Networks that fit equally well differ by several points on other people, and their mean does not.
    constexpr int kNetworks = 3;
    std::vector<Example> examples = makeExamples(trials, aims);
    Rule rule{findRange(examples), cv::Mat_<float>(1, kInputs + 1, 0.F)};
    const StandardInputs inputs(examples, rule);
    for (int seed = 0; seed < kNetworks; ++seed)
    {
        const cv::Mat_<float> weights =
            inputs.foldedInto(fitNetwork(examples, inputs.rows, aims, steps, seed).weights());
        rule.weights.row(0) += weights.row(0) * weights(0, kInputs);
        rule.weights.push_back(weights.rowRange(1, weights.rows));
    }
    rule.weights(0, kInputs) = 1;
    for (Example& example : examples)
        example.doubt = rule.doubt(example.attempt->evidence);
    setScale(examples, aims.size(), rule);
    return rule;
}

} // namespace fit
