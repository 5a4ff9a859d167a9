// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_CLI_VISIT_LOG_HPP
#define XFACE_CLI_VISIT_LOG_HPP

#include "xfacekit/face_tracker.hpp"

#include <fstream>

namespace cli {

/// Prints visits, and appends them to a CSV file if one is named.
class VisitLog
{
public:
    /// Times are dates if the source is live, and seconds otherwise. Throws if the file holds anything but a log.
    VisitLog(std::string file, std::string source, bool live);

    void write(const xfacekit::Visit& visit);

private:
    std::string time(double seconds) const;
    void append(const std::string& line);

    std::string file_;
    std::string source_;
    bool live_;
    std::ofstream csv_;
};

} // namespace cli

#endif
