// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "file_names.hpp"

#include "text.hpp"
#include "xfacekit/utf8_path.hpp"

#include <filesystem>
#include <map>
#include <regex>

namespace xfacekit {
namespace {

/// Words that stand before a person's number.
constexpr const char* kPersonWords =
    "user|person|subject|face|id|student|employee|emp|staff|member|guest|visitor";

/// Words with which cameras, apps and people begin a file's name when it names nobody.
constexpr const char* kPhotoWords =
    "img|image|images|imagen|imagem|immagine|photo|photos|foto|bild|pic|picture|scan|screenshot|screen|"
    "snapshot|snap|"
    "vlcsnap|capture|frame|cam|camera|webcam|video|vid|selfie|portrait|hdr|burst|pano|whatsapp|signal|"
    "telegram|"
    "snapchat|messenger|fb|received|mmexport|fullsizerender|download|untitled|unnamed|unknown|file|new|test|"
    "sample|"
    "opencv|dsc|dscn|dscf|pxl|mvimg|图片|照片|微信图片|写真|画像|사진|фото|Фото";

std::regex anyCase(const std::string& pattern)
{
    return std::regex(pattern, std::regex::icase);
}

/// Turns "Ann (2)", "Ann - Copy", "Ann_0001", "Ann 2024-05-01" and "Ann2" into "Ann".
std::string withoutCopyMarks(std::string stem)
{
    static const std::regex kMark = anyCase(
        R"(( ?\((\d+|(another |\d+\w\w )?copy( \d+)?)\)|[ _-]+(copy|kopie|copie|copia|cópia|副本)|[ ._#~-]+\d+)$)");
    for (std::smatch match; std::regex_search(stem, match, kMark);)
        stem.erase(match.position());
    // E17, ENG01 and emp001 are codes, whose digits tell people apart.
    static const std::regex kJoinedCounter(R"(([^A-Z0-9])\d{1,2}$|([A-Z]{3})\d$)");
    return std::regex_replace(stem, kJoinedCounter, "$1$2");
}

bool namesSomebody(const std::string& stem, const std::string& name)
{
    // Such as GOPR0001 and SAM_0001, or any app's name with a date and a time.
    static const std::regex kCameraCounter(
        R"(^_?[A-Z]{1,4}[_-]?\d{3}|20\d\d-?\d\d-?\d\d[ _T-]?\d\d[._-]?\d\d[._-]?\d\d)");
    // A hash, a date inside the name, and a first word that is no name.
    static const std::regex kMachineMade =
        anyCase(R"(^(?=.*\d)[0-9a-f{}-]{8,}$|\d{4}-\d\d-\d\d|^[\d ._-]*()" + std::string(kPersonWords) + '|' +
                kPhotoWords + R"()($|[\d ._(-]))");
    static const std::regex kWord(R"((^|[ ._,'-])([^\d ._,'-]{2,}|[A-Z](?=$))($|[ ._,'-]))");
    return !std::regex_search(stem, kCameraCounter) && !std::regex_search(name, kMachineMade) &&
           std::regex_search(name, kWord);
}

/// Reads User.7.12, and Ann.7.12, in which 7 is the person's label.
std::optional<NamedPhoto> numberedPerson(const std::string& file, const std::string& stem)
{
    static const std::regex kUnnamed =
        anyCase("(?:" + std::string(kPersonWords) + R"()[ ._-]?(\d{1,18})[._-].+)");
    static const std::regex kNamed(R"((\D+)\.(\d{1,18})\.\d+)");
    std::smatch match;
    const bool named = !std::regex_match(stem, match, kUnnamed);
    if (named && !(std::regex_match(stem, match, kNamed) && namesSomebody(stem, match[1])))
        return std::nullopt;
    const long long id = std::stoll(match[named ? 2 : 1]);
    const std::optional<int> label = id <= INT_MAX ? std::optional(static_cast<int>(id)) : std::nullopt;
    return NamedPhoto{file, named ? trimmed(match.str(1)) : std::to_string(id), label, named || !label};
}

std::optional<NamedPhoto> personOf(const std::string& file)
{
    const std::string stem = normalName(utf8Path(file).stem().string());
    if (std::optional<NamedPhoto> numbered = numberedPerson(file, stem))
        return numbered;
    const std::string name = trimmed(withoutCopyMarks(stem));
    if (!namesSomebody(stem, name))
        return std::nullopt;
    return NamedPhoto{file, name, std::nullopt};
}

void checkLabels(const std::vector<NamedPhoto>& photos)
{
    std::map<int, const NamedPhoto*> byLabel;
    std::map<std::string, const NamedPhoto*> byName;
    for (const NamedPhoto& photo : photos)
    {
        if (!photo.label)
            continue;
        for (const NamedPhoto* other : {byLabel.emplace(*photo.label, &photo).first->second,
                                        byName.emplace(photo.name, &photo).first->second})
            if (other->label != photo.label || other->name != photo.name)
                CV_Error(cv::Error::StsBadArg,
                         "it is not clear whether " + other->file + " and " + photo.file +
                             " show one person; give each person one name and one number");
    }
}

} // namespace

PhotoList nameByFileNames(const std::vector<std::string>& files)
{
    PhotoList list;
    for (const std::string& file : files)
    {
        if (std::optional<NamedPhoto> photo = personOf(file))
            list.photos.push_back(std::move(*photo));
        else
            list.skipped.push_back({file, "the file's name does not tell whom it shows"});
    }
    checkLabels(list.photos);
    return list;
}

} // namespace xfacekit
