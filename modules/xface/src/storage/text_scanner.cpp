// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "text_scanner.hpp"

#include "files.hpp"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <system_error>

namespace cv::xface {
namespace {

constexpr size_t kBufferBytes = 1 << 17;

/// A comment, or a word with the punctuation before it, must fit in this many characters.
constexpr size_t kReach = 1 << 13;

/// Leaves room for a file's header, and for fields that somebody added.
constexpr int kMaxSkippedWords = 1000;

/// The most that gzip can shrink its input by.
constexpr uint64_t kMaxCompression = 1032;

bool isWordCharacter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '+' ||
           c == '/' || c == '_';
}

bool startsWith(std::string_view text, std::string_view start)
{
    return text.substr(0, start.size()) == start;
}

} // namespace

TextScanner::TextScanner(const std::string& filename) : file_(nullptr, gzclose), buffer_(kBufferBytes)
{
    const std::filesystem::path path = face::detail::pathOf(filename);
    std::error_code error;
    uint64_t fileSize = std::filesystem::file_size(path, error);
    if (error)
        CV_Error(Error::StsError,
                 error == std::errc::not_supported ? "It is not a regular file" : error.message());
    if (fileSize == 0)
        CV_Error(Error::StsParseError, "The file is empty");
    file_.reset(face::detail::openToRead(path, fileSize));
    if (!file_)
        CV_Error(Error::StsError, std::generic_category().message(errno));
    maxCharacters_ = gzdirect(file_.get()) != 0 ? fileSize : fileSize * kMaxCompression;
    checkStart();
}

/// Names what a shell's redirection or a clone without Git LFS makes of a model.
void TextScanner::checkStart()
{
    const std::string_view text = lookAhead();
    if (startsWith(text, "\xFF\xFE") || startsWith(text, "\xFE\xFF"))
        CV_Error(Error::StsParseError, "The file is UTF-16 text. Save it as UTF-8");
    if (startsWith(text, "version https://git-lfs"))
        CV_Error(Error::StsParseError, "The file is a Git LFS pointer. Fetch the model with 'git lfs pull'");
}

void TextScanner::checkRest()
{
    for (bool afterLine = false; !lookAhead().empty();)
    {
        const std::string_view word = nextWord();
        if (afterLine && word == "checksum")
            CV_Error(Error::StsParseError, "The file holds more than one model, as after a merge conflict. "
                                           "Keep one of them, or pass its node to read()");
        afterLine |= word.size() == kLineDigits;
    }
    int status = Z_OK;
    gzerror(file_.get(), &status);
    if (status != Z_OK)
        CV_Error(Error::StsParseError, "The end of the file is cut short or damaged");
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
        if (nodeName_.empty() && startsWith(word, "opencv_") && word != "opencv_storage")
            nodeName_ = word;
    }
    return false;
}

std::string_view TextScanner::nextWord()
{
    for (;;)
    {
        const std::string_view text = lookAhead();
        const auto first = std::find_if(text.begin(), text.end(), isWordCharacter);
        const std::string_view gap = text.substr(0, first - text.begin());
        const size_t comment = std::min(gap.find('#'), gap.find("<!--"));
        if (comment == std::string_view::npos)
        {
            const auto last = std::find_if_not(first, text.end(), isWordCharacter);
            unread_.remove_prefix(last - text.begin());
            return text.substr(gap.size(), last - first);
        }
        const size_t end =
            gap[comment] == '#' ? text.find_first_of("\r\n", comment) : text.find("-->", comment);
        unread_.remove_prefix(std::min(end, text.size()));
    }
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
