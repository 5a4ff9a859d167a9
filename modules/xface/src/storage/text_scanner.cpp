// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "text_scanner.hpp"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <system_error>

namespace cv::xface {
namespace {

constexpr size_t kBufferBytes = 1 << 17;

/// A word and the punctuation before it must fit in this many characters.
constexpr size_t kReach = 1 << 13;

/// Leaves room for a file's header, and for a comment that somebody added.
constexpr int kMaxSkippedWords = 1000;

/// The most that gzip can shrink its input by.
constexpr uint64_t kMaxCompression = 1032;

bool isWordCharacter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '+' ||
           c == '/' || c == '_';
}

[[noreturn]] void refuseFile(const std::string& filename, const std::string& reason)
{
    CV_Error(Error::StsError, "Cannot read '" + filename + "': " + reason);
}

} // namespace

TextScanner::TextScanner(const std::string& filename) : file_(nullptr, gzclose), buffer_(kBufferBytes)
{
    std::error_code error;
    const uint64_t fileSize = std::filesystem::file_size(filename, error);
    if (error)
        refuseFile(filename,
                   error == std::errc::not_supported ? "It is not a regular file" : error.message());
    if (fileSize == 0)
        CV_Error(Error::StsParseError, "The file is empty");
    file_.reset(gzopen(filename.c_str(), "rbe"));
    if (!file_)
        refuseFile(filename, std::generic_category().message(errno));
    maxCharacters_ = gzdirect(file_.get()) != 0 ? fileSize : fileSize * kMaxCompression;
}

std::string TextScanner::getWord(const char* name)
{
    return skipPast(name) ? std::string(nextWord()) : std::string();
}

uint64_t TextScanner::beginList(const char* name)
{
    return skipPast(name) ? maxCharacters_ : 0;
}

std::string_view TextScanner::getLine()
{
    return nextWord();
}

bool TextScanner::skipPast(std::string_view name)
{
    for (int skipped = 0; skipped < kMaxSkippedWords; ++skipped)
    {
        const std::string_view word = nextWord();
        if (word == name)
            return true;
        if (nodeName_.empty() && word.rfind("opencv_", 0) == 0 && word != "opencv_storage")
            nodeName_ = word;
    }
    return false;
}

std::string_view TextScanner::nextWord()
{
    const std::string_view text = lookAhead();
    const auto first = std::find_if(text.begin(), text.end(), isWordCharacter);
    const auto last = std::find_if_not(first, text.end(), isWordCharacter);
    unread_.remove_prefix(last - text.begin());
    return text.substr(first - text.begin(), last - first);
}

/// The next kReach characters, or all that are left. Broken compressed data counts as the end.
std::string_view TextScanner::lookAhead()
{
    if (unread_.size() < kReach)
    {
        const size_t kept = unread_.size();
        std::char_traits<char>::move(buffer_.data(), unread_.data(), kept);
        const size_t added = gzfread(buffer_.data() + kept, 1, buffer_.size() - kept, file_.get());
        unread_ = {buffer_.data(), kept + added};
    }
    return unread_.substr(0, kReach);
}

} // namespace cv::xface
