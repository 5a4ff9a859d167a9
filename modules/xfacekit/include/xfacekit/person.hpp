// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_PERSON_HPP
#define XFACEKIT_PERSON_HPP

#include "xfacekit/user_text.hpp"

#include <string>

namespace xfacekit {

struct Person
{
    std::string name; ///< The label info, or the label's number if there is none
    int label = 0;
    int photos = 0;
};

/// Trims a name, composes its accents (NFC) and makes no-break spaces and line breaks plain spaces, so that
/// names which look the same are the same. Bytes that are not UTF-8 stay as they are.
std::string normalName(const std::string& name);

} // namespace xfacekit

#endif
