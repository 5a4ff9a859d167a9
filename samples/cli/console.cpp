// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "console.hpp"

#include "platform.hpp"

#include <algorithm>
#include <iostream>

namespace cli {
namespace {

constexpr int kBarWidth = 30;

} // namespace

ProgressBar::ProgressBar(std::string title)
    : title_(std::move(title)), onTerminal_(platform::errorsGoToTerminal())
{
}

ProgressBar::~ProgressBar()
{
    erase();
}

void ProgressBar::show(double share)
{
    const int percent = static_cast<int>(100 * std::clamp(share, 0.0, 1.0));
    if (!onTerminal_ || percent == shownPercent_)
        return;
    shownPercent_ = percent;
    const int filled = percent * kBarWidth / 100;
    std::cerr << '\r' + title_ + " [" + std::string(filled, '#') + std::string(kBarWidth - filled, '.') +
                     "] " + std::to_string(percent) + '%';
}

void ProgressBar::erase()
{
    if (shownPercent_ >= 0)
        std::cerr << "\r\033[K";
    shownPercent_ = -1;
}

std::string counted(size_t count, const std::string& one, const std::string& many)
{
    return std::to_string(count) + ' ' + (count == 1 ? one : many);
}

std::string photosOfPeople(size_t photos, size_t people)
{
    return counted(photos, "photo", "photos") + " of " + counted(people, "person", "people");
}

void reportSkipped(const std::vector<xfacekit::SkippedFile>& skipped)
{
    for (const auto& [file, reason] : skipped)
        std::cerr << printable("skipped " + file + ": " + reason) << '\n';
}

} // namespace cli
