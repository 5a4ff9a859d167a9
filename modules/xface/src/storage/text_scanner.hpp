// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_STORAGE_TEXT_SCANNER_HPP
#define OPENCV_XFACE_STORAGE_TEXT_SCANNER_HPP

#include "envelope.hpp"

#include <zlib.h>

#include <memory>
#include <vector>

namespace cv::xface {

/// Streams the fields of an envelope out of a YAML, XML or JSON file, which may be gzipped.
///
/// FileStorage's parsers can crash or hang on a damaged file, and hold all of a file in memory. An envelope
/// needs no parser: in each syntax it is the same words in the same order, with punctuation between them.
class TextScanner : public FieldReader
{
public:
    /// Throws StsError if the file cannot be opened.
    explicit TextScanner(const std::string& filename);

    std::string getWord(const char* name) override;
    uint64_t beginList(const char* name) override;
    std::string_view getLine() override;
    std::string nodeName() const override { return nodeName_; }

    /// Reads what follows an envelope. Throws if that is a second version of the model, or broken gzip data.
    void checkRest();

private:
    void checkStart();
    bool skipPast(std::string_view name);
    std::string_view nextWord();
    std::string_view lookAhead();

    std::unique_ptr<gzFile_s, int (*)(gzFile)> file_;
    uint64_t maxCharacters_ = 0;
    std::vector<char> buffer_;
    std::string_view unread_;
    std::string nodeName_;
};

} // namespace cv::xface

#endif
