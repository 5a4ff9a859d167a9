// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "detect/haar_looks.hpp"
#include "fitting.hpp"
#include "perceptron.hpp"

namespace fit {
namespace {

using namespace xfacekit;

constexpr int kStagingsOfEach = 48;
constexpr int kViewsOfEach = 4;

/// Each round gathers the false alarms of the last round's verifier in new pictures, and learns afresh.
constexpr int kPicturesOfEachRound = 1300;
constexpr int kPiecesOfEach = 30;
constexpr int kStepsOfRounds[] = {2000, 4000, 30000};

/// A view whose log odds are below this has nothing more to teach.
constexpr float kEasyOdds = -3.5F;

/// A pose that is as far from the face as the cascades' guesses are, or nearer.
FacePose jittered(const FacePose& face, cv::RNG& random)
{
    const float reach = random.uniform(0.2F, 1.F);
    const auto error = [&](float deviation) {
        return reach * static_cast<float>(random.gaussian(deviation));
    };
    return {pointOn(face, cv::Point2f{error(0.11F), error(0.1F)}), face.side * std::exp(error(0.2F)),
            face.tilt + error(18 * kDegree)};
}

bool isOn(const FacePose& pose, const FacePose& face)
{
    const cv::Vec4f correction = Verifier::correctionFor(pose, face);
    return std::hypot(correction[0], correction[1]) < 0.45F && std::abs(correction[2]) < 0.65F &&
           std::abs(correction[3]) < 65 * kDegree;
}

/// Adds views of the face, and as others a view that is turned over and one that is beside it or on a part of it.
void addViews(const Portrait& portrait, Examples& examples, cv::RNG& random)
{
    const Pyramid photo(portrait.image);
    for (int view = 0; view < kViewsOfEach; ++view)
    {
        const FacePose pose = jittered(portrait.face, random);
        const bool mirrored = view % 2 != 0;
        const float sign = mirrored ? -1 : 1;
        examples.addFace(Verifier::describe(photo, pose, mirrored),
                         Verifier::correctionFor(pose, portrait.face).mul({sign, 1, 1, sign}));
    }
    FacePose turned = jittered(portrait.face, random);
    turned.tilt += static_cast<float>(random.uniform(1, 4)) * 90 * kDegree;
    FacePose part = jittered(portrait.face, random);
    part.centre = pointOn(part, cv::Point2f{random.uniform(-0.5F, 0.5F), random.uniform(-0.5F, 0.5F)});
    part.side *= random.uniform(0.35F, 1.F);
    for (const FacePose& pose : {turned, part})
        if (!isOn(pose, portrait.face))
            examples.addOther(Verifier::describe(photo, pose));
}

/// Adds the guess unless it is on the face. With a verifier, adds the place that it is drawn to, if it is in doubt there.
void addFalseAlarm(const Pyramid& photo, const FacePose& guess, const FacePose& face,
                   const std::optional<Verifier>& verifier, Examples& examples, cv::RNG& random)
{
    const Detection alarm = verifier ? verifier->refine(photo, guess) : Detection{guess};
    if (alarm.strength < kEasyOdds || (face.side > 0 && isOn(alarm.pose, face)))
        return;
    const bool mirrored = random.uniform(0, 2) == 0;
    examples.addOther(Verifier::describe(photo, alarm.pose, mirrored));
    if (verifier)
        examples.addOther(Verifier::describe(photo, jittered(alarm.pose, random), mirrored));
}

/// Tries the cascades' guesses, and views that reach beyond a piece of the picture as they do at a photo's edge.
void addFalseAlarms(const Portrait& picture, float smallestFace, const std::optional<Verifier>& verifier,
                    Examples& examples, cv::RNG& random)
{
    static const HaarLooks looks(HaarCascades(), Strictness::kLenient);
    const Pyramid photo(picture.image);
    for (const Detection& guess : looks.guess(photo, {{{}, picture.image.size()}, smallestFace}))
        addFalseAlarm(photo, guess.pose, picture.face, verifier, examples, random);
    for (int i = 0; i < kPiecesOfEach; ++i)
    {
        const int side = random.uniform(20, 100);
        const cv::Point corner{random.uniform(0, picture.image.cols - side),
                               random.uniform(0, picture.image.rows - side)};
        const Pyramid piece(picture.image({corner, cv::Size(side, side)}), corner, picture.image.size());
        const FacePose around{corner + cv::Point(side, side) / 2,
                              static_cast<float>(side) * random.uniform(1.F, 1.8F)};
        addFalseAlarm(piece, jittered(around, random), picture.face, verifier, examples, random);
    }
}

void writeLayer(const cv::Mat1f& layer, std::ostream& out)
{
    const double step = cv::norm(layer, cv::NORM_INF) / 127;
    out << cv::format("{%d, %.6eF, {\n", layer.cols, step);
    for (int row = 0; row < layer.rows; ++row)
    {
        for (const float weight : layer.row(row))
            out << cvRound(weight / step) << ',';
        out << '\n';
    }
    out << "}},\n";
}

} // namespace

void writeVerifier(const std::string& data, std::ostream& out, std::ostream& log)
{
    cv::RNG random(1);
    const std::vector<Portrait> generated = readGenerated(data);
    std::vector<Portrait> portraits = readFairFace(data, 1, kLastForVerifier);
    portraits.insert(portraits.end(), generated.begin(), generated.end());

    // The generated portraits have clothes, rooms and landscapes, so they are half of what clutter is cut from.
    std::vector<Portrait> pieces = portraits;
    while (pieces.size() < 2 * portraits.size())
        pieces.insert(pieces.end(), generated.begin(), generated.end());

    Examples examples;
    for (int staging = 0; staging < kStagingsOfEach; ++staging)
    {
        cv::Mat background;
        for (size_t i = 0; i < portraits.size(); ++i)
        {
            if (i % 100 == 0)
                background = drawClutter(pieces, random);
            addViews(stage(portraits[i], background, random), examples, random);
        }
    }

    std::optional<Verifier> verifier;
    Verifier::Layers layers;
    for (const int steps : kStepsOfRounds)
    {
        const int before = examples.inputs.rows;
        for (const Portrait& portrait : generated)
            addFalseAlarms(portrait, random.uniform(20.F, 26.F), verifier, examples, random);
        for (int i = 0; i < kPicturesOfEachRound; ++i)
        {
            const Portrait picture{drawClutter(pieces, random), {}};
            addFalseAlarms(picture, random.uniform(26.F, 40.F), verifier, examples, random);
        }
        log << before << " views, and " << examples.inputs.rows - before << " new false alarms" << std::endl;
        layers = trainPerceptron(examples, steps, random);
        verifier.emplace(layers);
    }

    out << "// Written by `xface_fit_finder verifier`: each layer's width, step and weights. They are "
           "learned from drawings,\n"
           "// FairFace (Karkkainen and Joo, 2019; CC BY 4.0) and faker-js/assets-person-portrait (CC0).\n";
    for (const cv::Mat1f& layer : layers)
        writeLayer(layer, out);
}

} // namespace fit
