// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "svm.hpp"

#include "common/parallel.hpp"

#include <opencv2/ml.hpp>

#include <numeric>

namespace cv::xface {
namespace {

/// Each sample is just its row number, so that all machines share one Gram matrix.
class PrecomputedKernel final : public ml::SVM::Kernel
{
public:
    explicit PrecomputedKernel(Mat gram) : gram_(std::move(gram)) {}

    int getType() const override { return ml::SVM::CUSTOM; }

    void calc(int count, int /*length*/, const float* samples, const float* other, float* results) override
    {
        const auto* row = gram_.ptr<float>(static_cast<int>(*other));
        for (int i = 0; i < count; ++i)
            results[i] = row[static_cast<int>(samples[i])];
    }

private:
    Mat gram_;
};

Ptr<ml::SVM> trainMachine(const Mat& gram, Range person)
{
    // Feature vectors have length 1, where this is a hard margin, as libsvm's default is for raw counts.
    constexpr double kCost = 100;
    constexpr int kMostSteps = 100000;
    constexpr double kTolerance = 0.01;

    Mat samples(gram.rows, 1, CV_32F);
    std::iota(samples.ptr<float>(), samples.ptr<float>() + samples.rows, 0.F);
    Mat classes(gram.rows, 1, CV_32S, Scalar(1));
    classes.rowRange(person).setTo(0); // The decision is positive for the lower class.

    Ptr<ml::SVM> machine = ml::SVM::create();
    machine->setCustomKernel(makePtr<PrecomputedKernel>(gram));
    machine->setC(kCost);
    machine->setTermCriteria({TermCriteria::MAX_ITER | TermCriteria::EPS, kMostSteps, kTolerance});
    machine->train(samples, ml::ROW_SAMPLE, classes);
    return machine;
}

} // namespace

DualSolution solveSvm(const Mat& gram, const std::vector<Range>& people, Progress progress)
{
    const int count = static_cast<int>(people.size());
    DualSolution solution{Mat::zeros(count, gram.rows, CV_32F), std::vector<double>(count)};
    const auto solvePerson = [&](int person) {
        const Ptr<ml::SVM> machine = trainMachine(gram, people[person]);
        const Mat supportRows = machine->getSupportVectors();
        Mat alphas;
        Mat supports;
        solution.biases[person] = -machine->getDecisionFunction(0, alphas, supports);
        for (int i = 0; i < static_cast<int>(alphas.total()); ++i)
        {
            const auto row = static_cast<int>(supportRows.ptr<float>()[supports.ptr<int>()[i]]);
            solution.coefficients.at<float>(person, row) = static_cast<float>(alphas.ptr<double>()[i]);
        }
    };
    forEachIndex(count, solvePerson, progress);
    return solution;
}

} // namespace cv::xface
