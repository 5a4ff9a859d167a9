// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "footage.hpp"

namespace {

using namespace scenes;
using namespace xfacekit;

class Tracker : public testing::Test
{
protected:
    /// Returns the name that the last frame's face bore.
    std::string play(const Footage& footage, double rate = 10)
    {
        std::vector<Match> faces;
        for (const cv::Mat& frame : footage)
        {
            faces = tracker.track(frame, seconds);
            seconds += 1 / rate;
        }
        return faces.empty() ? "" : faces[0].accepted ? faces[0].nearest : "?";
    }

    std::string visits(bool withTimes = false)
    {
        tracker.finish();
        seconds = 0;
        std::string text;
        for (const Visit& visit : tracker.takeVisits())
            text += visit.name.value_or("?") +
                    (withTimes ? cv::format(" %.1f-%.1f ", visit.firstSeen, visit.lastSeen) : " ");
        return text;
    }

    FaceTracker tracker{annBoAndCy()};
    double seconds = 0;
};

TEST_F(Tracker, AChangedFaceEndsTheVisitAtAnyFrameRate)
{
    for (const double rate : {0.2, 1.0, 10.0, 60.0})
    {
        const int frames = std::max(cvRound(1.2 * rate), 2);
        play(joined({standing(0, frames), standing(kStranger, frames), standing(0, frames),
                     standing(1, frames)}),
             rate);
        EXPECT_EQ(visits(), "Ann ? Ann Bo ") << rate;
    }
}

TEST_F(Tracker, AStrangerInheritsNoName)
{
    EXPECT_EQ(play(standing(0, 20)), "Ann");
    EXPECT_EQ(play(standing(kStranger, 2)), "?");
    EXPECT_EQ(play(standing(kStranger, 18)), "?");
    EXPECT_EQ(visits(true), "Ann 0.0-1.9 ? 2.0-3.9 ");
}

TEST_F(Tracker, OddFramesAndOtherLooksSplitNoVisit)
{
    play(joined({standing(0, 5), standing(1, 1), standing(0, 2), standing(kStranger, 2), standing(0, 2),
                 standing(kNobody, 5), standing(0, 10, 6), standing(0, 10, 7)}));
    EXPECT_EQ(visits(true), "Ann 0.0-3.6 ");
}

TEST_F(Tracker, AFaceThatIsKnownOnlyAfterAMomentIsOneVisit)
{
    play(joined({standing(kStranger, 2), standing(0, 15)}));
    EXPECT_EQ(visits(true), "Ann 0.0-1.6 ");
}

// The slow blend stands for a head that turns until nobody would know it.
TEST_F(Tracker, AProvenNameOutlastsFramesThatShowNobody)
{
    Footage footage = standing(0, 10, 0);
    for (int step = 0; step < 80; ++step)
        cv::addWeighted(portrait(0, 0), std::max(1 - step / 20.0, 0.0), portrait(kStranger, 5),
                        std::min(step / 20.0, 1.0), 0, footage.emplace_back());
    play(footage);
    EXPECT_EQ(visits(true), "Ann 0.0-8.9 ");
}

TEST_F(Tracker, DarkAndBlurredFramesSplitNoVisit)
{
    const cv::Mat ann = portrait(0, 5);
    Footage spoilt = {ann / 60, ann / 10, cv::Mat::zeros(ann.size(), ann.type())};
    for (const double sigma : {2, 4, 8})
        cv::GaussianBlur(ann, spoilt.emplace_back(), {}, sigma);
    for (const cv::Mat& frame : spoilt)
    {
        play(joined({standing(0, 12), Footage(65, frame), standing(0, 5)}));
        EXPECT_EQ(visits(true), "Ann 0.0-8.1 ") << &frame - spoilt.data();
        for (const double rate : {10, 25, 30})
        {
            play(joined(std::vector(15, Footage{frame, ann})), rate);
            EXPECT_EQ(visits(), "Ann ") << &frame - spoilt.data() << " at " << rate;
        }
    }
}

TEST_F(Tracker, AnAbsenceOrABreakInTheFramesEndsTheVisit)
{
    play(joined({standing(0, 5), standing(kNobody, 12), standing(0, 5)}));
    seconds = 60;
    play(standing(0, 5));
    seconds = 30;
    play(standing(0, 5));
    EXPECT_EQ(visits(true), "Ann 0.0-0.4 Ann 1.7-2.1 Ann 60.0-60.4 Ann 30.0-30.4 ");
}

TEST_F(Tracker, AGlimpseIsNoVisit)
{
    EXPECT_EQ(play(standing(0, 2), 30), "?");
    EXPECT_EQ(visits(), "");
}

TEST_F(Tracker, PicksUpANewFaceWithinHalfASecondWhileOthersMove)
{
    cv::RNG random(1);
    for (int round = 0; round < 6; ++round)
    {
        const int arrival = random.uniform(5, 15);
        const Head newcomer{1, 5, {random.uniform(260.F, 420.F), random.uniform(70.F, 200.F)}};
        for (int frame = 0; frame < arrival + 20; ++frame)
        {
            std::vector<Head> heads = {{0, 5, {60 + 2.F * frame, 130}}};
            if (frame >= arrival)
                heads.push_back(newcomer);
            play({draw(heads, {480, 270})}, 25);
        }
        tracker.finish();
        const std::vector<Visit> seen = tracker.takeVisits();
        ASSERT_EQ(seen.size(), 2U);
        EXPECT_EQ(seen[0].name, "Ann");
        EXPECT_EQ(seen[1].name, "Bo");
        EXPECT_LE(seen[1].firstSeen - seen[0].firstSeen, arrival / 25.0 + 0.5);
    }
}

TEST_F(Tracker, ANewModelEndsOnlyTheVisitsThatItNamesOtherwise)
{
    PhotoRecognizer model = annBoAndCy();
    play(standing(0, 10));
    model.remove("Bo");
    tracker.setModel(model);
    EXPECT_EQ(play(standing(0, 10)), "Ann");
    model = annBoAndCy();
    model.remove("Ann");
    tracker.setModel(model);
    EXPECT_EQ(play(standing(0, 10)), "?");
    EXPECT_EQ(visits(true), "Ann 0.0-1.9 ? 2.0-2.9 ");
}

TEST_F(Tracker, AnEmptyModelSeesStrangers)
{
    tracker = FaceTracker(PhotoRecognizer());
    play(joined({standing(0, 10), standing(1, 10)}));
    EXPECT_EQ(visits(true), "? 0.0-0.9 ? 1.0-1.9 ");
}

TEST_F(Tracker, RefusesWhatIsNoFrame)
{
    EXPECT_TRUE(contains(errorOf([&] { tracker.track({}, 0); }), "must have pixels"));
    EXPECT_TRUE(contains(errorOf([&] { tracker.track(portrait(0, 5), NAN); }), "a time"));
    EXPECT_TRUE(tracker.track(cv::Mat::zeros(1, 1, CV_16UC4), 0).empty());
}

} // namespace
