// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_VIDEO_VISIT_LOG_HPP
#define XFACEKIT_VIDEO_VISIT_LOG_HPP

#include "xfacekit/watch.hpp"

#include <fstream>

namespace xfacekit {

/// Makes text a cell of a CSV file that a spreadsheet shows as it is, and does not run as a formula.
std::string csvCell(const std::string& text);

/// A CSV file of visits. It may be moved away or deleted at any time, and is then begun again.
class VisitLog
{
public:
    /// Throws if the file cannot be written, or holds anything but a log.
    VisitLog(std::string file, bool withFolders);

    void write(const WatchedVisit& seen);

private:
    void open();
    void append(const std::string& text);

    std::string file_;
    bool withFolders_;
    std::ofstream stream_;
};

} // namespace xfacekit

#endif
