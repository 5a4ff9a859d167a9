// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_DETAIL_BASE64_HPP
#define OPENCV_XFACE_DETAIL_BASE64_HPP

#include "opencv2/core/cvdef.h"

#include <cstdint>
#include <string>

//! @cond IGNORED

namespace cv {
namespace face {
namespace detail {

// OpenCV's own base64 codec is private, slow, and loops for ever on some damaged input.

CV_EXPORTS std::string encodeBase64(const uint8_t* bytes, size_t count);

/// Turns a multiple of 4 digits into 3 bytes for every 4. Returns false if any is not a base64 digit.
bool decodeBase64(const char* digits, size_t count, uint8_t* bytes);

} // namespace detail
} // namespace face
} // namespace cv

//! @endcond

#endif
