// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "text.hpp"

#include "xfacekit/person.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <optional>

namespace xfacekit {
namespace {

constexpr const char* kNoBreakSpace = "\xC2\xA0";

std::optional<std::string> composed(std::string_view text)
{
    utf8proc_uint8_t* bytes = nullptr;
    const auto length = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                     static_cast<utf8proc_ssize_t>(text.size()), &bytes, UTF8PROC_COMPOSE);
    const std::unique_ptr<void, decltype(&std::free)> owner(bytes, &std::free);
    if (length < 0)
        return std::nullopt;
    return std::string(bytes, bytes + length);
}

constexpr char32_t kReplacement = 0xFFFD;

/// Calls visit(character, its bytes) for each character, and with kReplacement for each stray byte.
template <typename Visit>
void forEachCharacter(std::string_view text, const Visit& visit)
{
    while (!text.empty())
    {
        utf8proc_int32_t character = 0;
        const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                             static_cast<utf8proc_ssize_t>(text.size()), &character);
        const std::string_view bytes = text.substr(0, length > 0 ? length : 1);
        visit(length > 0 ? static_cast<char32_t>(character) : kReplacement, bytes);
        text.remove_prefix(bytes.size());
    }
}

/// ASCII's and Latin-1's controls, and Unicode's line separators and changes of direction.
bool isControl(char32_t c)
{
    return c < 0x20 || (0x7F <= c && c <= 0x9F) || (0x2028 <= c && c <= 0x202E) ||
           (0x2066 <= c && c <= 0x2069);
}

} // namespace

std::u32string decodeUtf8(std::string_view text)
{
    std::u32string characters;
    forEachCharacter(text, [&](char32_t character, std::string_view) { characters += character; });
    return characters;
}

std::string printable(std::string_view text)
{
    std::string shown;
    forEachCharacter(text, [&](char32_t character, std::string_view bytes) {
        // A terminal may take a stray byte for Latin-1.
        shown +=
            isControl(bytes.size() == 1 ? static_cast<unsigned char>(bytes[0]) : character) ? "?" : bytes;
    });
    return shown;
}

std::string trimmed(std::string_view text)
{
    for (size_t before = 0; before != text.size();)
    {
        before = text.size();
        for (const std::string_view space : {" ", "\t", "\r", "\n", kNoBreakSpace})
        {
            if (text.starts_with(space))
                text.remove_prefix(space.size());
            if (text.size() >= space.size() && text.substr(text.size() - space.size()) == space)
                text.remove_suffix(space.size());
        }
    }
    return std::string(text);
}

std::string lowerAscii(std::string text)
{
    std::ranges::transform(text, text.begin(), [](char c) {
        return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    });
    return text;
}

bool isUtf8(std::string_view text)
{
    return !text.contains('\0') && composed(text).has_value();
}

std::string asUtf8(std::string_view text)
{
    std::string valid;
    forEachCharacter(text, [&](char32_t character, std::string_view bytes) {
        valid += character == kReplacement ? "\xEF\xBF\xBD" : bytes;
    });
    return valid;
}

std::string normalName(const std::string& name)
{
    std::string normal = composed(name).value_or(name);
    for (const std::string_view gap : {kNoBreakSpace, "\r\n", "\r", "\n"})
        for (size_t at = normal.find(gap); at != std::string::npos; at = normal.find(gap, at))
            normal.replace(at, gap.size(), 1, ' ');
    return trimmed(normal);
}

} // namespace xfacekit
