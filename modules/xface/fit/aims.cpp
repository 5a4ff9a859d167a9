// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "aims.hpp"

#include <algorithm>
#include <map>

namespace fit {
namespace {

/// It is for photos from the wild, above all one of each person, and elsewhere names enough to be strict.
void adaptToPretrainedNetwork(const std::vector<Population>& populations, std::vector<Aim>& aims)
{
    aims.front().importance *= 9;
    aims.front().idPhotoImportance = 4;
    for (size_t i = 1; i < aims.size(); ++i)
    {
        aims[i].admitted *= 0.15;
        aims[i].importance *= 0.4;
        // It finds blurred faces much alike, and the children of one race too.
        if (populations[i].name == "blur 3")
        {
            aims[i].importance *= 0.1;
            aims[i].caution = 20;
        }
        if (populations[i].name == "fairface, by group")
            aims[i].caution = 10;
    }
}

} // namespace

std::vector<Aim> aimsOf(const std::string& rule, const std::vector<Population>& populations)
{
    // Importance, and the per cent admitted. A real fixed camera makes its faces more alike than those here, so their
    // limits are low. DCI is for cropped faces under changing light, and its rule carries over less well.
    // clang-format off
    static const std::map<std::string, cv::Vec4d> kAims = {
        //                                 Networks     DCI
        {"lfw",                           {14,   2.0,   1.5,  0.6}},
        {"lfw, look-alikes",              {1,    0.7,   0.3,  0.8}},
        {"essex96",                       {2,    0.6,   1,    0.3}},
        {"fairface",                      {1,    1.5,   1,    1.0}},
        {"fairface, by group",            {1,    1.5,   1,    1.0}},
        {"still videos",                  {0.3,  1.5,   0.3,  1.0}},
        {"lfw, cameras",                  {1,    2.0,   0.3,  0.3}},
        {"essex96, cameras",              {12,   1.5,   0.3,  0.1}},
        {"essex96, look-alikes",          {1,    2.0,   0.3,  0.8}},
        {"essex96, cameras, look-alikes", {6,    3.0,   0.3,  0.3}},
        {"blur 1.5",                      {5,    2.0,   0.5,  0.8}},
        {"blur 3",                        {0.1,  1.5,   0.1,  1.0}},
        {"flat masks",                    {0.05, 1.2,   0.05, 1.0}},
        {"flat sunglasses",               {0.05, 1.2,   0.05, 1.0}},
        {"worn masks",                    {0.05, 1.2,   0.05, 1.0}},
        {"worn sunglasses",               {0.05, 1.2,   0.05, 1.0}},
        {"lfw crops",                     {1,    1.5,   10,   2.0}},
        {"lfw crops, many photos",        {0.5,  1.0,   1,    1.5}},
        {"orl crops",                     {5,    1.5,   36,   1.2}},
        {"orl crops, cameras",            {8,    1.5,   0.3,  0.2}},
        {"yale_b crops",                  {3,    1.5,   6,    1.5}},
        {"yale_b crops, fixed light",     {1,    1.5,   1,    1.5}},
        {"lfw boxes",                     {1,    1.5,   1,    1.0}},
        {"essex96 boxes",                 {1,    0.5,   1,    0.5}},
        {"synthetic",                     {0.2,  1.5,   0.2,  2.0}},
        {"synthetic crowds",              {0.2,  1.5,   0.2,  1.0}}};
    // clang-format on
    constexpr double kMostForPairs = 310; // More would outweigh the highest cost of admitting a stranger.
    std::vector<Aim> aims;
    for (const Population& population : populations)
    {
        const cv::Vec4d& row = kAims.at(population.name);
        const double pairImportance = std::min(10.0, kMostForPairs / row[2]);
        aims.push_back(rule == "dci" ? Aim{row[2], row[3] / 100, pairImportance} : Aim{row[0], row[1] / 100});
    }
    if (rule == "separable") // Its features tell wild faces apart a little less well than whole patches do.
        aims.front().importance *= 1.5;
    if (rule == "dnn")
        adaptToPretrainedNetwork(populations, aims);
    return aims;
}

} // namespace fit
