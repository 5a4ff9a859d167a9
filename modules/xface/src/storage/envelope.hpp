// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_STORAGE_ENVELOPE_HPP
#define OPENCV_XFACE_STORAGE_ENVELOPE_HPP

#include "record.hpp"

#include <cstdint>
#include <string>
#include <string_view>

// The few plain fields that wrap a record in YAML, XML or JSON. doc/models.md describes them.

namespace cv::xface {

/// FileStorage takes strings of fewer than 4096 characters. The last line is filled up with zeros.
constexpr size_t kLineBytes = 3000;
constexpr size_t kLineDigits = kLineBytes / 3 * 4;

/// Takes the fields of an envelope in order. Values and lines hold only base64 digits.
class FieldWriter
{
public:
    virtual ~FieldWriter() = default;

    virtual void putInt(const char* name, int value) = 0;
    virtual void putWord(const char* name, const std::string& value) = 0;
    virtual void beginList(const char* name) = 0;
    virtual void putLine(std::string_view line) = 0;
    virtual void endList() = 0;
};

/// Gives the fields of an envelope, which are asked for in order. What is missing comes back empty.
class FieldReader
{
public:
    virtual ~FieldReader() = default;

    /// An integer comes back in decimal.
    virtual std::string getWord(const char* name) = 0;

    /// Returns a bound on the characters in the list.
    virtual uint64_t beginList(const char* name) = 0;

    /// Valid until the next call.
    virtual std::string_view getLine() = 0;

    /// The name of the node that holds the fields, to say what a foreign model is.
    virtual std::string nodeName() const = 0;
};

/// The name of the node that holds a model, such as "opencv_xface_dci".
std::string topNodeName(const std::string& algorithm);

void writeEnvelope(FieldWriter& fields, const std::string& algorithm, const Record& record);

/// Reads no further than the algorithm's name. Throws for a foreign model or a newer format.
std::string readEnvelopeAlgorithm(FieldReader& fields);

/// Throws, naming the cause, unless the envelope is whole and holds a model of this algorithm.
Record readEnvelope(FieldReader& fields, const std::string& algorithm);

} // namespace cv::xface

#endif
