// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "built_in_priors.hpp"

#include "storage/record_codec.hpp"

#include <opencv2/xface/detail/base64.hpp>

#include <array>
#include <cstring>
#include <mutex>

namespace cv::xface {
namespace {

struct EncodedPrior
{
    size_t size;
    std::initializer_list<std::string_view> lines; ///< Base64. Some compilers take no long literal
};

Record decodePrior(const EncodedPrior& prior)
{
    std::vector<uint8_t> bytes;
    for (const std::string_view line : prior.lines)
    {
        bytes.resize(bytes.size() + line.size() / 4 * 3);
        face::detail::decodeBase64(line.data(), line.size(), &bytes[bytes.size() - line.size() / 4 * 3]);
    }
    const uint8_t* next = bytes.data();
    return decodeRecord(
        [&](void* to, size_t count) { std::memcpy(to, std::exchange(next, next + count), count); },
        prior.size);
}

} // namespace

const Record& builtInPrior(Norm norm, bool separable)
{
    // L12D2PCANet, L1PCANet, TwoDPCANet and PCANet
    static const EncodedPrior kEncoded[] = {
#include "built_in_priors.inc"
    };
    static std::array<std::once_flag, 4> once;
    static std::array<Record, 4> records;
    const int index = (norm == Norm::L1 ? 0 : 2) + (separable ? 0 : 1);
    std::call_once(once[index], [index] { records[index] = decodePrior(kEncoded[index]); });
    return records[index];
}

} // namespace cv::xface
