// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_STORAGE_BASE64_HPP
#define OPENCV_XFACE_STORAGE_BASE64_HPP

#include <cstdint>
#include <string_view>

// OpenCV's own base64 codec is private, slow, and loops for ever on some damaged input.

namespace cv::xface {

/// Turns a multiple of 3 bytes into 4 digits for every 3.
void encodeBase64(const uint8_t* bytes, size_t count, char* digits);

/// Turns a multiple of 4 digits into 3 bytes for every 4. Returns false if any is not a base64 digit.
bool decodeBase64(std::string_view digits, uint8_t* bytes);

} // namespace cv::xface

#endif
