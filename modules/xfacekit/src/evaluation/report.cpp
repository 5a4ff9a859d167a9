// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/report.hpp"

#include "../jobs.hpp"
#include "xfacekit/plot.hpp"

#include <opencv2/imgcodecs.hpp>
#include <opencv2/xface/detail/base64.hpp>
#include <opencv2/xface/gallery_recognizer.hpp>

#include <algorithm>
#include <utility>

namespace xfacekit {
namespace {

using cv::face::kStrangerDistance;

constexpr int kFolds = 5;
constexpr size_t kMostListed = 30;
constexpr int kThumbnailSide = 96;

constexpr const char* kPageStart = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>xface evaluation</title>
<style>
body { font: 15px/1.5 system-ui, sans-serif; color: #222; max-width: 860px; margin: 2em auto; padding: 0 1em }
h2 { margin: 1.8em 0 .3em }
.wide { overflow-x: auto }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { text-align: left; padding: .3em 1em .3em 0; border-bottom: 1px solid #ddd }
td, figcaption, bdi { overflow-wrap: anywhere; unicode-bidi: isolate }
td:first-child, td:nth-child(2) { min-width: 7.5em }
svg { max-width: 100%; height: auto }
.suspect { display: grid; grid-template-columns: repeat(3, 1fr); gap: 1em; padding: .8em 0; border-bottom: 1px solid #ddd }
figure { margin: 0; font-size: 13px }
img { border-radius: 4px; max-width: 100% }
</style>
<h1>xface evaluation</h1>
)";

/// The caption is HTML.
std::string figure(const FaceSet& faces, int index, const std::string& caption)
{
    const cv::Size size = faces.images[index].size();
    const double scale = static_cast<double>(kThumbnailSide) / std::max(size.width, size.height);
    std::vector<uchar> png;
    cv::imencode(
        ".png",
        faces.subset({index}).resized({cvCeil(size.width * scale), cvCeil(size.height * scale)}).images[0],
        png);
    return R"(<figure><img alt="" src="data:image/png;base64,)" +
           cv::face::detail::encodeBase64(png.data(), png.size()) + "\"><figcaption>" + caption +
           "</figcaption></figure>";
}

/// Isolates a user's text, so that right-to-left script cannot reorder the words around it.
std::string isolated(const std::string& text)
{
    return "<bdi>" + escapeMarkup(text) + "</bdi>";
}

std::string listedOf(size_t count)
{
    return count > kMostListed ? cv::format(" The first %zu of %zu are shown.", kMostListed, count) : "";
}

std::string strangerSection(const Comparison& comparison, const std::string& judge)
{
    Plot plot{"Enrolled people named rightly, against strangers admitted",
              "Strangers' photos admitted, per cent",
              "Named rightly, per cent",
              {}};
    std::string note = "A higher threshold names more of the people enrolled, and admits more strangers.";
    for (const Standing& standing : comparison.standings)
    {
        Curve curve{standing.name, {}};
        for (const double percent : {0., 0.5, 1., 2., 3., 5., 7.5, 10., 15., 20.})
            curve.points.emplace_back(
                percent, accuracy(standing.openProbes, thresholdAdmitting(standing.strangers, percent)));
        plot.curves.push_back(curve);
        if (standing.name == judge && !standing.openProbes.empty())
            note +=
                cv::format(" At its usual threshold of %g, %s names %.1f%% rightly and admits %.1f%% of "
                           "strangers' photos.",
                           kStrangerDistance, judge.c_str(), accuracy(standing.openProbes, kStrangerDistance),
                           admitted(standing.strangers, kStrangerDistance));
    }
    return toHtml({"Strangers", note, {}, {}}) + toSvg(plot);
}

Table confusionTable(const FaceSet& faces, const std::string& judge, const Answers& heldOut)
{
    const auto indices = faces.indicesByLabel();
    Answers answerable; // A person's only photo cannot be named rightly once it is held out.
    std::ranges::copy_if(heldOut, std::back_inserter(answerable),
                         [&](const Answer& answer) { return indices.at(answer.truth).size() > 1; });
    const std::vector<Confusion> mistakes = confusions(answerable);
    Table table{"Confusions",
                cv::format("%s named each photo after training on four fifths of the set, without that "
                           "photo. %s%% were right.%s",
                           judge.c_str(), formatNumber(accuracy(answerable)).c_str(),
                           listedOf(mistakes.size()).c_str()),
                {"Photos of", "Were taken for", "Count"},
                {}};
    for (size_t i = 0; i < std::min(mistakes.size(), kMostListed); ++i)
    {
        const auto [truth, label, count] = mistakes[i];
        table.rows.push_back(
            {faces.names[truth], faces.names[label], cv::format("%d of %zu", count, indices[truth].size())});
    }
    return table;
}

/// Shows the photo of a person that was recognized best.
std::string typicalPhoto(const FaceSet& faces, const Answers& heldOut, int label, int except)
{
    int best = -1;
    const auto doubt = [&](int i) { return heldOut[i].right() ? heldOut[i].distance : DBL_MAX; };
    for (int i = 0; i < faces.size(); ++i)
        if (faces.labels[i] == label && i != except && (best < 0 || doubt(i) < doubt(best)))
            best = i;
    return best < 0 ? "" : figure(faces, best, "Another photo of " + isolated(faces.names[label]));
}

std::string suspectSection(const FaceSet& faces, const Answers& heldOut)
{
    const std::vector<int> suspects = suspectPhotos(heldOut, kStrangerDistance);
    const std::string note =
        suspects.empty() ? "No photo matches another person more closely than strangers do."
                         : "Each photo on the left matches another person, more closely than strangers do.";
    std::string html = toHtml({"Photos that look mislabelled", note + listedOf(suspects.size()), {}, {}});
    for (size_t i = 0; i < std::min(suspects.size(), kMostListed); ++i)
    {
        const int index = suspects[i];
        const Answer& answer = heldOut[index];
        const std::string caption = "Filed under <b>" + isolated(faces.names[answer.truth]) +
                                    "</b>, but looks like <b>" + isolated(faces.names[answer.label]) +
                                    "</b> at distance " + formatNumber(answer.distance) + "<br>" +
                                    isolated(faces.files.at(index));
        html += "<div class=\"suspect\">" + figure(faces, index, caption) +
                typicalPhoto(faces, heldOut, answer.label, index) +
                typicalPhoto(faces, heldOut, answer.truth, index) + "</div>\n";
    }
    return html;
}

Table skippedTable(const std::vector<SkippedFile>& skipped)
{
    Table table{"Files left out",
                (skipped.empty() ? "Every file was used." : "These files count in no figure above.") +
                    listedOf(skipped.size()),
                {"File", "Reason"},
                {}};
    for (size_t i = 0; i < std::min(skipped.size(), kMostListed); ++i)
        table.rows.push_back({skipped[i].file, skipped[i].reason});
    return table;
}

} // namespace

Answers crossValidate(const FaceSet& faces, const Contender& contender, const ShowProgress& progress)
{
    // Dealing each person's photos in turn leaves all but a fifth of them in every gallery.
    std::vector<int> foldOf(faces.size());
    int dealt = 0;
    for (const std::vector<int>& own : faces.indicesByLabel())
        for (const int index : own)
            foldOf[index] = dealt++ % kFolds;

    Answers answers(faces.size());
    for (int fold = 0; fold < kFolds; ++fold)
    {
        std::vector<int> gallery;
        std::vector<int> probes;
        for (int i = 0; i < faces.size(); ++i)
            (foldOf[i] == fold ? probes : gallery).push_back(i);
        const Trial trial = runTrial(contender, {faces.subset(gallery), faces.subset(probes), {}});
        for (size_t i = 0; i < probes.size(); ++i)
            answers[probes[i]] = trial.probes.empty() ? Answer{faces.labels[probes[i]]} : trial.probes[i];
        partOf(progress, fold, kFolds)(1);
    }
    return answers;
}

std::vector<int> suspectPhotos(const Answers& heldOut, double threshold)
{
    std::vector<int> suspects;
    for (int i = 0; std::cmp_less(i, heldOut.size()); ++i)
        if (!heldOut[i].right() && heldOut[i].distance < threshold)
            suspects.push_back(i);
    std::ranges::stable_sort(suspects,
                             [&](int a, int b) { return heldOut[a].distance < heldOut[b].distance; });
    return suspects;
}

std::string htmlReport(const LoadedFaces& loaded, const Comparison& comparison, const std::string& judge,
                       const Answers& heldOut)
{
    CV_CheckEQ(heldOut.size(), loaded.faces.images.size(), "A report needs one answer for each photo");
    return kPageStart + toHtml(comparisonTable(comparison)) + strangerSection(comparison, judge) +
           toHtml(confusionTable(loaded.faces, judge, heldOut)) + suspectSection(loaded.faces, heldOut) +
           toHtml(skippedTable(loaded.skipped)) + "</html>\n";
}

} // namespace xfacekit
