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

} // namespace

std::string trimmed(std::string_view text)
{
    for (size_t before = 0; before != text.size();)
    {
        before = text.size();
        for (const std::string_view space : {" ", "\t", "\r", "\n", kNoBreakSpace})
        {
            if (text.substr(0, space.size()) == space)
                text.remove_prefix(space.size());
            if (text.size() >= space.size() && text.substr(text.size() - space.size()) == space)
                text.remove_suffix(space.size());
        }
    }
    return std::string(text);
}

std::string lowerAscii(std::string text)
{
    std::transform(text.begin(), text.end(), text.begin(),
                   [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; });
    return text;
}

bool isUtf8(std::string_view text)
{
    return text.find('\0') == std::string_view::npos && composed(text).has_value();
}

std::string normalName(const std::string& name)
{
    std::string normal = composed(name).value_or(name);
    for (size_t at = normal.find(kNoBreakSpace); at != std::string::npos; at = normal.find(kNoBreakSpace, at))
        normal.replace(at, 2, " ");
    return trimmed(normal);
}

} // namespace xfacekit
