// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "console.hpp"

#include <unistd.h>

#include <algorithm>
#include <iostream>

namespace cli {
namespace {

constexpr int kBarWidth = 30;

/// The bytes of the control character that UTF-8 text starts with, or 0.
size_t controlLength(std::string_view text)
{
    // The bytes of ASCII's and Latin-1's controls, then of Unicode's line separators and changes of direction.
    constexpr std::pair<unsigned, unsigned> kRanges[] = {
        {0x00, 0x1F}, {0x7F, 0x7F}, {0xC280, 0xC29F}, {0xE280A8, 0xE280AE}, {0xE281A6, 0xE281A9}};
    unsigned bytes = 0;
    for (size_t length = 1; length <= std::min<size_t>(text.size(), 3); ++length)
    {
        bytes = bytes << 8 | static_cast<unsigned char>(text[length - 1]);
        for (const auto& [first, last] : kRanges)
            if (first <= bytes && bytes <= last)
                return length;
    }
    return 0;
}

} // namespace

ProgressBar::ProgressBar(std::string title)
    : title_(std::move(title)), onTerminal_(isatty(STDERR_FILENO) != 0)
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

std::string printable(const std::string& text)
{
    std::string shown;
    for (size_t at = 0; at < text.size();)
    {
        const size_t control = controlLength(std::string_view(text).substr(at));
        shown += control > 0 ? '?' : text[at];
        at += std::max<size_t>(control, 1);
    }
    return shown;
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
