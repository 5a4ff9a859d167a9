// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "opencv2/xface/detail/base64.hpp"

#include <array>
#include <cstring>
#include <string_view>

namespace cv::face::detail {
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

void encodeGroup(const uint8_t* bytes, char* digits)
{
    const uint32_t group = bytes[0] << 16 | bytes[1] << 8 | bytes[2];
    std::memcpy(digits, kDigitPairs[group >> 12].data(), 2);
    std::memcpy(digits + 2, kDigitPairs[group & 0xFFF].data(), 2);
}

} // namespace

std::string encodeBase64(const uint8_t* bytes, size_t count)
{
    std::string text((count + 2) / 3 * 4, '=');
    char* digits = text.data();
    for (; count >= 3; count -= 3, bytes += 3, digits += 4)
        encodeGroup(bytes, digits);
    if (count > 0)
    {
        std::array<uint8_t, 3> rest{};
        std::memcpy(rest.data(), bytes, count);
        encodeGroup(rest.data(), digits);
        std::memset(digits + count + 1, '=', 3 - count);
    }
    return text;
}

bool decodeBase64(const char* digits, size_t count, uint8_t* bytes)
{
    uint32_t seen = 0;
    for (size_t at = 0; at < count; at += 4, bytes += 3)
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

} // namespace cv::face::detail
