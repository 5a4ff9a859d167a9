// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_CLI_VERBS_HPP
#define XFACE_CLI_VERBS_HPP

#include <string>
#include <vector>

/// One function for each verb of the command. main.cpp fills in the options and reports what they throw.
namespace cli {

enum ExitCode
{
    kSuccess = 0,
    kFailure = 1,     ///< The job was not done, and nothing was changed
    kBadUsage = 2,    ///< The command line is wrong
    kNoMatch = 3,     ///< verify: not the same person
    kUnreadPhotos = 4 ///< identify: some photos could not be read, and the rest were answered
};

} // namespace cli

#endif
