// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "rule_fitting.hpp"

#include <xfacekit/random.hpp>

#include <algorithm>
#include <numeric>

namespace fit {
namespace {

using cv::xface::kFacts;
using cv::xface::Rule;

constexpr int kInputs = kFacts + 1;
constexpr int kKindsOfGallery = 24;

struct Example
{
    std::array<double, kInputs> inputs;
    const Attempt* attempt;
    int kind;      ///< Of population and gallery
    double weight; ///< The strangers of one gallery weigh 1 together, and so do its people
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
    return ((trial.population * 2 + static_cast<int>(trial.others > 0)) * 3 + size) * 4 + photos;
}

cv::Mat_<float> findRange(const std::vector<const Trial*>& trials)
{
    cv::Mat_<float> range(2, kFacts);
    for (int fact = 0; fact < kFacts; ++fact)
    {
        std::vector<double> values;
        for (const Trial* trial : trials)
            for (const Attempt& attempt : trial->attempts)
                values.push_back(attempt.evidence[fact]);
        std::sort(values.begin(), values.end());
        const size_t outliers = values.size() / 2000;
        range(0, fact) = static_cast<float>(values[outliers]);
        range(1, fact) = static_cast<float>(values.rbegin()[static_cast<std::ptrdiff_t>(outliers)]);
    }
    return range;
}

std::vector<Example> makeExamples(const std::vector<const Trial*>& trials,
                                  const std::vector<Population>& populations, const Rule& rule)
{
    std::vector<Example> examples;
    for (const Trial* trial : trials)
    {
        std::array<double, Attempt::kNonFace + 1> counts{};
        for (const Attempt& attempt : trial->attempts)
            ++counts[attempt.truth];
        const double probes = std::max(counts[Attempt::kRightPerson] + counts[Attempt::kWrongPerson], 4.0);
        const std::array<double, Attempt::kNonFace + 1> weights = {
            1 / std::max(counts[Attempt::kStranger], 20.0),
            populations[trial->population].importance / probes, 1 / probes, 0.1, 0.5};
        for (const Attempt& attempt : trial->attempts)
            examples.push_back(
                {rule.inputs(attempt.evidence), &attempt, kindOf(*trial), weights[attempt.truth]});
    }
    return examples;
}

/// Adam works best on inputs with a mean of 0 and a deviation of 1.
struct Standardization
{
    std::array<double, kFacts> means{};
    std::array<double, kFacts> gains{};

    /// The weights that give on plain inputs what these give on standardized ones.
    cv::Mat_<float> foldedInto(const cv::Mat_<float>& weights) const
    {
        cv::Mat_<float> folded = weights.clone();
        for (int unit = 0; unit < folded.rows; ++unit)
        {
            for (int fact = 0; fact < kFacts; ++fact)
            {
                folded(unit, fact) *= static_cast<float>(gains[fact]);
                folded(unit, kFacts) -= static_cast<float>(folded(unit, fact) * means[fact]);
            }
        }
        return folded;
    }
};

Standardization standardize(std::vector<Example>& examples)
{
    Standardization standard;
    const auto count = static_cast<double>(examples.size());
    for (int fact = 0; fact < kFacts; ++fact)
    {
        double squares = 0;
        for (const Example& example : examples)
        {
            standard.means[fact] += example.inputs[fact] / count;
            squares += example.inputs[fact] * example.inputs[fact] / count;
        }
        const double variance = squares - standard.means[fact] * standard.means[fact];
        standard.gains[fact] = variance > 1e-4 ? 1 / std::sqrt(variance) : 0;
        for (Example& example : examples)
            example.inputs[fact] = (example.inputs[fact] - standard.means[fact]) * standard.gains[fact];
    }
    return standard;
}

double sigmoid(double x)
{
    return 1 / (1 + std::exp(-x));
}

/// The slope of an example's loss in its doubt.
double errorOf(const Example& example, double doubt)
{
    return sigmoid(doubt) - (example.isRight() ? 0 : 1);
}

class Adam
{
public:
    explicit Adam(cv::Mat_<float>& weights)
        : weights_(weights), gradient_(weights.size(), 0.0), mean_(weights.size(), 0.0),
          square_(weights.size(), 0.0), sums_(weights.rows)
    {
    }

    void addGradient(const Example& example, double weight)
    {
        double doubt = 0;
        for (int unit = 0; unit < weights_.rows; ++unit)
        {
            sums_[unit] =
                std::inner_product(example.inputs.begin(), example.inputs.end(), weights_[unit], 0.0);
            doubt += weights_(unit, kInputs) * (unit == 0 ? sums_[unit] : Rule::activate(sums_[unit]));
        }
        const double error = weight * errorOf(example, doubt);
        for (int unit = 0; unit < weights_.rows; ++unit)
        {
            const double gain = unit == 0 ? 1 : 1 / std::sqrt(1 + sums_[unit] * sums_[unit]);
            const double factor = error * weights_(unit, kInputs) * gain * gain * gain;
            double* row = gradient_[unit];
            for (int i = 0; i < kInputs; ++i)
                row[i] += factor * example.inputs[i];
            row[kInputs] += error * gain * sums_[unit];
        }
    }

    void step(double rate)
    {
        constexpr double kWeightDecay = 1e-5;
        for (int i = 0; i < static_cast<int>(weights_.total()); ++i)
        {
            const double slope = std::exchange(gradient_(i), 0) + kWeightDecay * weights_(i);
            mean_(i) += (slope - mean_(i)) / 10;
            square_(i) += (slope * slope - square_(i)) / 100;
            weights_(i) -= static_cast<float>(rate * mean_(i) / (std::sqrt(square_(i)) + 1e-9));
        }
    }

private:
    cv::Mat_<float>& weights_;
    cv::Mat_<double> gradient_;
    cv::Mat_<double> mean_;
    cv::Mat_<double> square_;
    std::vector<double> sums_;
};

/// Moves the cost of admitting a stranger in each kind of gallery towards the one that admits the share allowed.
void adjustCosts(const std::vector<Example>& examples, const std::vector<Population>& populations,
                 std::vector<double>& costs)
{
    std::vector<double> tried(costs.size());
    std::vector<double> admitted(costs.size());
    for (const Example& example : examples)
    {
        tried[example.kind] += example.isStranger() ? example.weight : 0;
        admitted[example.kind] += example.isStranger() && example.doubt < 0 ? example.weight : 0;
    }
    constexpr double kPace = 0.25;
    constexpr double kLeastCost = 1;
    constexpr double kImaginedGalleries = 4; // They steady the kinds that are seldom drawn.
    for (size_t kind = 0; kind < costs.size(); ++kind)
    {
        // Many photos name nearly everybody at a stricter limit, and an ordinary face draws more with each.
        const double allowed = populations[kind / kKindsOfGallery].admitted * (kind % 4 == 3 ? 0.25 : 1);
        const double excess =
            (admitted[kind] / allowed + kImaginedGalleries) / (tried[kind] + kImaginedGalleries);
        costs[kind] = std::clamp(costs[kind] * std::pow(excess, kPace), kLeastCost, 400.0);
    }
}

/// The doubt below which this share of some strangers lies.
double doubtAdmitting(std::vector<const Example*> strangers, double share)
{
    std::sort(strangers.begin(), strangers.end(), [](auto* a, auto* b) { return a->doubt < b->doubt; });
    double left = 0;
    for (const Example* example : strangers)
        left += share * example->weight;
    for (const Example* example : strangers)
        if ((left -= example->weight) < 0)
            return example->doubt;
    return DBL_MAX;
}

/// Scales the doubt so that at 1, which is the distance 100, no population admits over four strangers in a hundred.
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
            leads.push_back(facts[cv::xface::kMargin] * 1 *
                            (1 - facts[cv::xface::kRunnerUpShare]));
    }
    double unit = DBL_MAX;
    for (const std::vector<const Example*>& own : strangers)
        unit = std::min(unit, doubtAdmitting(own, 0.04));
    CV_CheckGT(unit, 0.0, "A population admits too many strangers");
    for (int row = 0; row < rule.weights.rows; ++row)
        rule.weights(row, kInputs) /= static_cast<float>(unit);

    // When the right person is named, the next is beyond 100 in 99 cases of a hundred.
    std::sort(leads.begin(), leads.end());
    rule.slope = std::round(100 / leads[leads.size() / 100]);
}

/// Fits the weights of one small network, from a random start.
cv::Mat_<float> fitNetwork(std::vector<Example>& examples, const Standardization& standard,
                           const std::vector<Population>& populations, Rule rule, int seed)
{
    constexpr int kHiddenUnits = 28;
    constexpr int kRounds = 40;
    constexpr int kSteps = 600;
    constexpr double kRate = 0.02;
    constexpr double kInitialWeight = 0.2;
    constexpr int kBatch = 256;
    cv::RNG random = xfacekit::seededRng({3, seed});
    cv::Mat_<float> weights(1 + kHiddenUnits, kInputs + 1);
    random.fill(weights, cv::RNG::NORMAL, 0, kInitialWeight);
    for (Example& example : examples)
        example.doubt = 0;
    std::vector<double> costs(populations.size() * kKindsOfGallery, 12);
    Adam adam(weights);
    for (int round = 0; round < kRounds; ++round)
    {
        // Most strangers are far from the threshold and teach nothing, so examples are drawn by their error.
        const auto hardness = [](const Example& example) {
            return 0.02 + std::abs(errorOf(example, example.doubt));
        };
        std::vector<double> ends;
        double total = 0;
        for (const Example& example : examples)
        {
            const double weight = example.weight * (example.isStranger() ? costs[example.kind] : 1);
            total += weight;
            ends.push_back((ends.empty() ? 0 : ends.back()) + weight * hardness(example));
        }
        for (int step = 0; step < kSteps; ++step)
        {
            for (int i = 0; i < kBatch; ++i)
            {
                const auto drawn =
                    std::lower_bound(ends.begin(), ends.end(), random.uniform(0.0, ends.back()));
                const Example& example = examples[drawn - ends.begin()];
                adam.addGradient(example, ends.back() / total / hardness(example) / kBatch);
            }
            adam.step(kRate * (1 - (round + static_cast<double>(step) / kSteps) / kRounds));
        }
        rule.weights = standard.foldedInto(weights);
        for (Example& example : examples)
            example.doubt = rule.doubt(example.attempt->evidence);
        adjustCosts(examples, populations, costs);
    }
    return rule.weights;
}

} // namespace

Rule fitRule(const std::vector<const Trial*>& trials, const std::vector<Population>& populations)
{
    // Networks that fit equally well differ by several points on other people, and their mean does not.
    constexpr int kNetworks = 3;
    Rule rule{findRange(trials), cv::Mat_<float>(1, kInputs + 1, 0.F)};
    std::vector<Example> examples = makeExamples(trials, populations, rule);
    const Standardization standard = standardize(examples);
    for (int seed = 0; seed < kNetworks; ++seed)
    {
        const cv::Mat_<float> weights = fitNetwork(examples, standard, populations, rule, seed);
        rule.weights.row(0) += weights.row(0) * weights(0, kInputs);
        rule.weights.push_back(weights.rowRange(1, weights.rows));
    }
    rule.weights(0, kInputs) = 1;
    for (Example& example : examples)
        example.doubt = rule.doubt(example.attempt->evidence);
    setScale(examples, populations.size(), rule);
    return rule;
}

} // namespace fit
