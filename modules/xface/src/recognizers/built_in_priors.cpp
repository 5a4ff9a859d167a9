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

/// L12D2PCANet, L1PCANet, TwoDPCANet, PCANet, and then the edge maps.
const Record& decodedOnce(int index)
{
    static const EncodedPrior kEncoded[] = {
#include "built_in_priors.inc"
    };
    static std::array<std::once_flag, std::size(kEncoded)> once;
    static std::array<Record, std::size(kEncoded)> records;
    std::call_once(once.at(index), [index] { records[index] = decodePrior(kEncoded[index]); });
    return records[index];
}

} // namespace

const Record& builtInPrior(Norm norm, bool separable)
{
    return decodedOnce((norm == Norm::L1 ? 0 : 2) + (separable ? 0 : 1));
}

const Record& builtInPriorOfEdgeMaps()
{
    return decodedOnce(4);
}

} // namespace cv::xface
