// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_STORAGE_RECORD_CODEC_HPP
#define OPENCV_XFACE_STORAGE_RECORD_CODEC_HPP

#include "record.hpp"

#include <cstdint>
#include <functional>

namespace cv::xface {

using ByteSink = std::function<void(const void* bytes, size_t count)>;

/// Fills the buffer with the next bytes, or throws.
using ByteSource = std::function<void(void* bytes, size_t count)>;

/// Writes a record in the binary layout of doc/models.md, which is the same on every machine.
void encodeRecord(const Record& record, const ByteSink& sink);

/// The number of bytes that encodeRecord() writes.
uint64_t encodedSize(const Record& record);

/// Reads a record of exactly `size` bytes. Trusts none of them, and takes memory in proportion to them.
Record decodeRecord(const ByteSource& source, uint64_t size);

} // namespace cv::xface

#endif
