// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "lettering.hpp"

#include "xfacekit/user_text.hpp"

#include <opencv2/imgproc.hpp>

#ifdef XFACE_HAVE_FONTS
#include <fontconfig/fontconfig.h>
#include <opencv2/freetype.hpp>

#include <map>
#include <memory>
#endif

#include <algorithm>
#include <iostream>
#include <mutex>

namespace cli {
namespace {

const cv::Scalar kWhite = cv::Scalar::all(255);

cv::Mat strip(int textWidth, int height, const cv::Scalar& ground)
{
    return {cv::Size(textWidth + height / 2, height * 3 / 2), CV_8UC3, ground};
}

cv::Point baseline(int height)
{
    return {height / 4, height * 11 / 10};
}

[[maybe_unused]] bool isAscii(const std::string& text)
{
    return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

#ifdef XFACE_HAVE_FONTS

/// Loads the system's font that has most of the text's characters, or returns null.
cv::Ptr<cv::freetype::FreeType2> findFont(const std::string& text)
{
    const std::unique_ptr<FcCharSet, decltype(&FcCharSetDestroy)> characters(FcCharSetCreate(),
                                                                             FcCharSetDestroy);
    for (const char32_t character : xfacekit::decodeUtf8(text))
        FcCharSetAddChar(characters.get(), character);

    using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
    const Pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>("sans:outline=true")),
                         FcPatternDestroy);
    FcPatternAddCharSet(wanted.get(), FC_CHARSET, characters.get());
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result = FcResultNoMatch;
    const Pattern found(FcFontMatch(nullptr, wanted.get(), &result), FcPatternDestroy);
    FcChar8* file = nullptr;
    if (!found || FcPatternGetString(found.get(), FC_FILE, 0, &file) != FcResultMatch)
        return nullptr;
    cv::Ptr<cv::freetype::FreeType2> font = cv::freetype::createFreeType2();
    font->loadFontData(reinterpret_cast<const char*>(file), 0);
    return font;
}

cv::Ptr<cv::freetype::FreeType2> fontFor(const std::string& text)
{
    static std::map<std::string, cv::Ptr<cv::freetype::FreeType2>> fonts;
    if (isAscii(text))
        return nullptr;
    if (const auto known = fonts.find(text); known != fonts.end())
        return known->second;
    return fonts[text] = findFont(text);
}

#endif

} // namespace

cv::Mat letter(const std::string& text, int height, const cv::Scalar& ground)
{
#ifdef XFACE_HAVE_FONTS
    if (const auto font = fontFor(text))
    {
        int below = 0;
        cv::Mat image =
            strip(font->getTextSize(text, height, cv::FILLED, &below).width + height / 8, height, ground);
        font->putText(image, text, baseline(height), height, kWhite, cv::FILLED, cv::LINE_AA, true);
        return image;
    }
#elif CV_VERSION_MAJOR < 5 // OpenCV 5 has a Unicode font of its own
    if (static std::once_flag told; !isAscii(text))
        std::call_once(told, [] {
            std::cerr << "This build of xface has no fonts, so pictures show ? for letters beyond ASCII.\n";
        });
#endif
    const double scale = height / 30.0;
    const int thickness = std::max(height / 14, 1);
    cv::Mat image = strip(cv::getTextSize(text, cv::FONT_HERSHEY_SIMPLEX, scale, thickness, nullptr).width,
                          height, ground);
    cv::putText(image, text, baseline(height), cv::FONT_HERSHEY_SIMPLEX, scale, kWhite, thickness,
                cv::LINE_AA);
    return image;
}

} // namespace cli
