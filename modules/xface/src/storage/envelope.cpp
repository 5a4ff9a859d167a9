// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "envelope.hpp"

#include "opencv2/xface/detail/base64.hpp"
#include "record_codec.hpp"
#include "upgrade.hpp"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>

namespace cv::xface {
namespace {

constexpr int kFormatVersion = 2;
constexpr uint64_t kMaxModelBytes = uint64_t{16} << 30;
constexpr const char* kMissing = "is missing or out of order, or the file is cut short";

/// The bytes of one line, and the checksum of the lines so far.
struct Line
{
    std::array<uint8_t, kLineBytes> bytes{};
    uLong checksum = 0;

    void addToChecksum() { checksum = crc32(checksum, bytes.data(), kLineBytes); }
};

class LineWriter
{
public:
    explicit LineWriter(FieldWriter& fields) : fields_(fields) {}

    void put(const uint8_t* bytes, size_t count)
    {
        while (count > 0)
        {
            const size_t step = std::min(count, kLineBytes - used_);
            std::memcpy(line_.bytes.data() + used_, bytes, step);
            bytes += step;
            count -= step;
            used_ += step;
            if (used_ == kLineBytes)
                flush();
        }
    }

    /// Returns the checksum.
    uint64_t finish()
    {
        if (used_ > 0)
            flush();
        return line_.checksum;
    }

private:
    void flush()
    {
        std::fill(line_.bytes.data() + used_, line_.bytes.data() + kLineBytes, 0);
        line_.addToChecksum();
        fields_.putLine(face::detail::encodeBase64(line_.bytes.data(), kLineBytes));
        used_ = 0;
    }

    FieldWriter& fields_;
    Line line_;
    size_t used_ = 0;
};

class LineReader
{
public:
    explicit LineReader(FieldReader& fields) : fields_(fields) {}

    void take(uint8_t* bytes, size_t count)
    {
        while (count > 0)
        {
            if (used_ == kLineBytes)
                refill();
            const size_t step = std::min(count, kLineBytes - used_);
            std::memcpy(bytes, line_.bytes.data() + used_, step);
            bytes += step;
            count -= step;
            used_ += step;
        }
    }

    uint64_t checksum() const { return line_.checksum; }

private:
    void refill()
    {
        const std::string_view digits = fields_.getLine();
        if (digits.size() != kLineDigits ||
            !face::detail::decodeBase64(digits.data(), kLineDigits, line_.bytes.data()))
            refuseField("data", "is cut short, or has a broken line or a merge conflict");
        line_.addToChecksum();
        used_ = 0;
    }

    FieldReader& fields_;
    Line line_;
    size_t used_ = kLineBytes;
};

uint64_t toNumber(const char* name, const std::string& word)
{
    if (word.empty())
        refuseField(name, kMissing);
    uint64_t number = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error != std::errc() || end != word.data() + word.size())
        refuseField(name, "is not a number within the limits");
    return number;
}

void checkSize(uint64_t size)
{
    if (size > kMaxModelBytes)
        CV_Error(Error::StsOutOfRange,
                 "The model's size of " + std::to_string(size) + " bytes is past the limit of 16 GiB");
}

} // namespace

std::string topNodeName(const std::string& algorithm)
{
    return "opencv_xface_" + toLowerCase(algorithm);
}

// Numbers that may not fit FileStorage's 32-bit integers are written as strings.
void writeEnvelope(FieldWriter& fields, const std::string& algorithm, const Record& record)
{
    const uint64_t size = encodedSize(record);
    checkSize(size);
    fields.putInt("format_version", kFormatVersion);
    fields.putWord("algorithm", algorithm);
    fields.putWord("size", std::to_string(size));

    fields.beginList("data");
    LineWriter lines(fields);
    encodeRecord(record, [&](const void* bytes, size_t count) {
        lines.put(static_cast<const uint8_t*>(bytes), count);
    });
    const uint64_t checksum = lines.finish();
    fields.endList();
    fields.putWord("checksum", std::to_string(checksum));
}

namespace {

struct Heading
{
    uint64_t version;
    std::string algorithm;
};

Heading readHeading(FieldReader& fields)
{
    const std::string versionWord = fields.getWord("format_version");
    if (versionWord.empty())
    {
        const std::string node = fields.nodeName();
        const bool isForeign = !node.empty() && node.rfind(topNodeName(""), 0) != 0;
        if (node == "opencv_lbphfaces" || node == "opencv_eigenfaces" || node == "opencv_fisherfaces")
            CV_Error(Error::StsParseError, "This is not an xface model: it holds '" + node +
                                               "', which cannot be converted. Train again from the photos");
        CV_Error(Error::StsParseError, isForeign ? "This is not an xface model: it holds '" + node + "'"
                                                 : "This is not an xface model: it has no 'format_version'");
    }
    const uint64_t version = toNumber("format_version", versionWord);
    if (version > kFormatVersion)
        CV_Error(
            Error::StsParseError,
            format("The model has format version %s and needs a newer xface: this one reads up to version %d",
                   versionWord.c_str(), kFormatVersion));
    if (version == 0)
        refuseField("format_version", "is 0");

    std::string algorithm = fields.getWord("algorithm");
    if (algorithm.empty())
        refuseField("algorithm", kMissing);
    return {version, algorithm};
}

} // namespace

std::string readEnvelopeAlgorithm(FieldReader& fields)
{
    return readHeading(fields).algorithm;
}

Record readEnvelope(FieldReader& fields, const std::string& algorithm)
{
    const auto [version, found] = readHeading(fields);
    if (found != algorithm)
        CV_Error(Error::StsParseError, "The model is for " + found + ", and cannot be read into " +
                                           algorithm + ". loadRecognizer() reads a model of any algorithm");
    const uint64_t size = toNumber("size", fields.getWord("size"));
    checkSize(size);
    if (size / 3 * 4 > fields.beginList("data"))
        refuseField("data", "is cut short");

    LineReader lines(fields);
    Record record = decodeRecord(
        [&](void* bytes, size_t count) { lines.take(static_cast<uint8_t*>(bytes), count); }, size);
    if (toNumber("checksum", fields.getWord("checksum")) != lines.checksum())
        refuseField("checksum", "does not match the data, which was altered after it was saved");
    return version == 1 ? upgradeFormat1(std::move(record)) : record;
}

} // namespace cv::xface
