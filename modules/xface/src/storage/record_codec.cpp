// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "record_codec.hpp"

#include <algorithm>
#include <array>
#include <climits>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Model files are little-endian, and this code does not swap bytes"
#endif

namespace cv::xface {
namespace {

enum class Kind : uint8_t
{
    Int,
    Real,
    Bytes,
    Matrix,
    Records
};

/// A matrix stores its place in this list, because OpenCV's own type codes differ between versions.
constexpr std::array<int, 6> kDepths = {CV_8U, CV_8S, CV_16S, CV_32S, CV_32F, CV_64F};

constexpr int kMaxNesting = 8;
constexpr uint32_t kMaxNameLength = 64;

/// Bounds the memory that a file of nothing but tiny records and fields can take.
constexpr uint32_t kMaxItems = 2000000;

class Encoder
{
public:
    explicit Encoder(const ByteSink& sink) : sink_(sink) {}

    void putRecord(const Record& record)
    {
        putItemCount(record.fields().size());
        for (const auto& [name, value] : record.fields())
        {
            putString(name);
            std::visit(*this, value);
        }
    }

    void operator()(int value)
    {
        put(Kind::Int);
        put<int32_t>(value);
    }

    void operator()(double value)
    {
        put(Kind::Real);
        put(value);
    }

    void operator()(const std::string& value)
    {
        put(Kind::Bytes);
        putString(value);
    }

    void operator()(const Mat& value)
    {
        const auto depth = std::find(kDepths.begin(), kDepths.end(), value.empty() ? CV_8U : value.depth());
        CV_Assert(depth != kDepths.end());
        put(Kind::Matrix);
        put(static_cast<uint8_t>(depth - kDepths.begin()));
        putCount(value.empty() ? 0 : value.rows);
        putCount(value.empty() ? 0 : value.cols);
        if (!value.empty())
            sink_(value.data, value.total() * value.elemSize());
    }

    void operator()(const std::vector<Record>& value)
    {
        put(Kind::Records);
        putItemCount(value.size());
        for (const Record& record : value)
            putRecord(record);
    }

private:
    template <typename T>
    void put(T value)
    {
        sink_(&value, sizeof value);
    }

    void putCount(size_t count)
    {
        CV_Assert(count <= INT_MAX);
        put(static_cast<uint32_t>(count));
    }

    void putItemCount(size_t count)
    {
        items_ += count;
        if (items_ > kMaxItems)
            CV_Error(Error::StsOutOfRange, "The model has more label info and metadata than a file can hold");
        putCount(count);
    }

    void putString(const std::string& text)
    {
        putCount(text.size());
        sink_(text.data(), text.size());
    }

    const ByteSink& sink_;
    size_t items_ = 0;
};

class Decoder
{
public:
    Decoder(const ByteSource& source, uint64_t size) : source_(source), left_(size) {}

    Record takeWhole()
    {
        Record record = takeRecord("data", 0);
        if (left_ != 0)
            refuseField("data", "goes on past its end");
        return record;
    }

private:
    Record takeRecord(const std::string& parent, int nesting)
    {
        if (nesting > kMaxNesting)
            refuseField(parent, "is nested too deeply");
        Record record;
        for (uint32_t fields = takeItemCount(parent); fields > 0; --fields)
            takeField(record, takeName(parent), nesting);
        return record;
    }

    void takeField(Record& record, const std::string& name, int nesting)
    {
        switch (take<Kind>(name))
        {
        case Kind::Int:
            return record.putInt(name, take<int32_t>(name));
        case Kind::Real:
            return record.putReal(name, take<double>(name));
        case Kind::Bytes:
            return record.putBytes(name, takeString(name, INT_MAX));
        case Kind::Matrix:
            return record.putMat(name, takeMat(name));
        case Kind::Records:
            return record.putRecords(name, takeRecords(name, nesting + 1));
        }
        refuseField(name, "is of an unknown kind");
    }

    std::vector<Record> takeRecords(const std::string& name, int nesting)
    {
        std::vector<Record> records;
        for (uint32_t count = takeItemCount(name); count > 0; --count)
            records.push_back(takeRecord(name, nesting));
        return records;
    }

    Mat takeMat(const std::string& name)
    {
        const auto code = take<uint8_t>(name);
        if (code >= kDepths.size())
            refuseField(name, "has an unknown type of element");
        const int depth = kDepths[code];
        const uint64_t rows = takeCount(name, INT_MAX);
        const uint64_t cols = takeCount(name, INT_MAX);
        if (rows * cols == 0)
            return {};
        // The first check keeps the product in the second from overflowing.
        checkRoom(name, rows * cols);
        checkRoom(name, rows * cols * CV_ELEM_SIZE1(depth));
        Mat value(static_cast<int>(rows), static_cast<int>(cols), depth);
        takeBytes(name, value.data, value.total() * value.elemSize());
        return value;
    }

    std::string takeName(const std::string& parent)
    {
        std::string name = takeString(parent, kMaxNameLength);
        if (name.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") !=
            std::string::npos)
            refuseField(parent, "holds a field with an impossible name");
        return name;
    }

    std::string takeString(const std::string& name, uint32_t limit)
    {
        const uint32_t length = takeCount(name, limit);
        checkRoom(name, length);
        std::string text(length, '\0');
        takeBytes(name, text.data(), length);
        return text;
    }

    uint32_t takeItemCount(const std::string& name)
    {
        const uint32_t count = takeCount(name, itemsLeft_);
        itemsLeft_ -= count;
        return count;
    }

    uint32_t takeCount(const std::string& name, uint32_t limit)
    {
        const auto count = take<uint32_t>(name);
        if (count > limit)
            refuseField(name, format("has a size of %u, past the limit of %u", count, limit));
        return count;
    }

    template <typename T>
    T take(const std::string& name)
    {
        T value{};
        takeBytes(name, &value, sizeof value);
        return value;
    }

    void takeBytes(const std::string& name, void* bytes, size_t count)
    {
        checkRoom(name, count);
        source_(bytes, count);
        left_ -= count;
    }

    void checkRoom(const std::string& name, uint64_t count) const
    {
        if (count > left_)
            refuseField(name, "is larger than the rest of the model");
    }

    const ByteSource& source_;
    uint64_t left_;
    uint32_t itemsLeft_ = kMaxItems;
};

} // namespace

void encodeRecord(const Record& record, const ByteSink& sink)
{
    Encoder(sink).putRecord(record);
}

uint64_t encodedSize(const Record& record)
{
    uint64_t size = 0;
    encodeRecord(record, [&](const void*, size_t count) { size += count; });
    return size;
}

Record decodeRecord(const ByteSource& source, uint64_t size)
{
    return Decoder(source, size).takeWhole();
}

} // namespace cv::xface
