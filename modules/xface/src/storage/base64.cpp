// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "base64.hpp"

#include <array>
#include <cstring>

namespace cv::xface {
namespace {

constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The two digits of each 12-bit value.
constexpr auto kDigitPairs = [] {
    std::array<std::array<char, 2>, 4096> pairs{};
    for (size_t value = 0; value < pairs.size(); ++value)
        pairs[value] = {kDigits[value / 64], kDigits[value % 64]};
    return pairs;
}();

/// Stays above the 24 bits of a group wherever in the group it is shifted to.
constexpr uint32_t kNotADigit = 0xFFFFFFFF;

constexpr auto kValues = [] {
    std::array<uint32_t, 256> values{};
    for (uint32_t& value : values)
        value = kNotADigit;
    for (uint32_t value = 0; value < kDigits.size(); ++value)
        values[static_cast<uint8_t>(kDigits[value])] = value;
    return values;
}();

uint32_t valueOf(char digit)
{
    return kValues[static_cast<uint8_t>(digit)];
}

} // namespace

void encodeBase64(const uint8_t* bytes, size_t count, char* digits)
{
    for (const uint8_t* end = bytes + count; bytes != end; bytes += 3, digits += 4)
    {
        const uint32_t group = bytes[0] << 16 | bytes[1] << 8 | bytes[2];
        std::memcpy(digits, kDigitPairs[group >> 12].data(), 2);
        std::memcpy(digits + 2, kDigitPairs[group & 0xFFF].data(), 2);
    }
}

bool decodeBase64(std::string_view digits, uint8_t* bytes)
{
    uint32_t seen = 0;
    for (size_t at = 0; at < digits.size(); at += 4, bytes += 3)
    {
        const uint32_t group = valueOf(digits[at]) << 18 | valueOf(digits[at + 1]) << 12 |
                               valueOf(digits[at + 2]) << 6 | valueOf(digits[at + 3]);
        seen |= group;
        bytes[0] = static_cast<uint8_t>(group >> 16);
        bytes[1] = static_cast<uint8_t>(group >> 8);
        bytes[2] = static_cast<uint8_t>(group);
    }
    return seen >> 24 == 0;
}

} // namespace cv::xface
