// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_CLI_CONSOLE_HPP
#define XFACE_CLI_CONSOLE_HPP

#include "xfacekit/photo_list.hpp"

#include <string>
#include <vector>

namespace cli {

/// A bar on the standard error, drawn only on a terminal and erased when it is destroyed.
class ProgressBar
{
public:
    explicit ProgressBar(std::string title);
    ~ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    /// Shows that a share from 0 to 1 is done. Calls must not overlap.
    void show(double share);

    /// Takes the bar off the screen until the next show(), to make room for other output.
    void erase();

private:
    std::string title_;
    bool onTerminal_;
    int shownPercent_ = -1;
};

using xfacekit::printable;

/// "1 photo", "2 photos".
std::string counted(size_t count, const std::string& one, const std::string& many);

/// "2 photos of 1 person".
std::string photosOfPeople(size_t photos, size_t people);

/// Prints each file with its reason on the standard error.
void reportSkipped(const std::vector<xfacekit::SkippedFile>& skipped);

} // namespace cli

#endif
