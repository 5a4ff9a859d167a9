// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "source_kind.hpp"

#include "../photos/text.hpp"
#include "xfacekit/utf8_path.hpp"
#include "xfacekit/video_faces.hpp"
#include "xfacekit/video_source.hpp"

#include <filesystem>
#include <set>

namespace xfacekit {

SourceKind kindOf(const std::string& source)
{
    std::error_code missing;
    const std::filesystem::file_status status = std::filesystem::status(utf8Path(source), missing);
    if (is_regular_file(status))
        return SourceKind::File;
    if (is_fifo(status) || is_socket(status))
        return SourceKind::Pipe;
    if (is_character_file(status) ||
        (!source.empty() && source.size() < 4 && source.find_first_not_of("0123456789") == std::string::npos))
        return SourceKind::Camera;
    return source.contains("://") ? SourceKind::Address : SourceKind::File;
}

bool isVideo(const std::string& source)
{
    static const std::set<std::string> endings = {
        ".264",  ".265", ".3gp",  ".asf", ".avi",   ".dav",  ".flv", ".h264", ".h265",
        ".hevc", ".m2t", ".m2ts", ".m4v", ".mjpeg", ".mjpg", ".mkv", ".mov",  ".mp4",
        ".mpeg", ".mpg", ".mts",  ".ogv", ".ts",    ".webm", ".wmv"};
    const SourceKind kind = kindOf(source);
    std::error_code missing;
    return (kind == SourceKind::Camera || kind == SourceKind::Address ||
            endings.contains(lowerAscii(utf8Path(source).extension().string()))) &&
           !std::filesystem::is_directory(utf8Path(source), missing);
}

std::string withoutSecrets(std::string source)
{
    const size_t scheme = source.find("://");
    const size_t at = source.rfind('@');
    // A mistyped address, such as ann:secret@host/door, is taken for a missing file.
    const bool hasPassword = at != std::string::npos && source.find(':') < at;
    std::error_code missing;
    if ((scheme == std::string::npos && !hasPassword) || std::filesystem::exists(utf8Path(source), missing))
        return source;

    const size_t host = scheme < at ? scheme + 3 : 0;
    // Cameras take passwords in the query, and as parameters in the path. An @ may lie inside such a password.
    constexpr const char* kParameterMarks = "?=#;&";
    if (at != std::string::npos && source.find_first_of(kParameterMarks, host) < at)
        return source.substr(0, host) + "...";
    if (at != std::string::npos)
        source.erase(host, at + 1 - host);
    return source.substr(0, source.find_first_of(kParameterMarks, host));
}

} // namespace xfacekit
