// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "litter.hpp"

#include "files.hpp"
#include "text.hpp"

#include <algorithm>
#include <set>

namespace xfacekit {
namespace {

/// A leading #, @ or $ is not enough: "#17" and "@ann" are people.
bool isLitter(const std::filesystem::path& path)
{
    static const std::set<std::string> kNames = {
        // Windows
        "thumbs.db", "ehthumbs.db", "desktop.ini", "$recycle.bin", "recycler", "recycled", "recycle bin",
        "system volume information", "config.msi", "msocache", "dfsrprivate", "windowsimagebackup", "$avg",
        "$sysreset", "$winreagent", "$extend",
        // macOS
        "icon\r", "__macosx", "network trash folder", "temporary items", "thevolumesettingsfolder",
        "thefindbycontentfolder", "backups.backupdb",
        // Linux, Android and programs
        "lost+found", "lost.dir", "trash", "picasa.ini", "__pycache__", "_gsdata_",
        // File servers
        "#recycle", "#snapshot", "#synoversions", "@eadir", "@tmp", "@sharebin", "@sharesnap", "@recycle",
        "@recently-snapshot", "@transcode", "@snapshots", "~snapshot", "~snapsht", "trashbox", "recycle"};
    static const std::set<std::string> kEndings = {".aae", ".xmp", ".identifier"};
    const std::string name = lowerAscii(path.filename().string());
    for (const char* start :
         {".", "~$", "@__", "@gmt-", "@syno", "$windows.", "found.0", "network recycle bin"})
        if (name.starts_with(start))
            return true;
    return kNames.contains(name) || kEndings.contains(lowerAscii(path.extension().string()));
}

} // namespace

void removeLitter(std::vector<std::filesystem::path>& entries)
{
    std::set<std::string> stills;
    for (const std::filesystem::path& entry : entries)
        if (hasPhotoEnding(entry.string()))
            stills.insert(entry.stem().string());
    const auto isUnwanted = [&](const std::filesystem::path& entry) {
        const bool isLivePhotoClip =
            lowerAscii(entry.extension().string()) == ".mov" && stills.contains(entry.stem().string());
        return isLivePhotoClip || isLitter(entry);
    };
    std::erase_if(entries, isUnwanted);
}

} // namespace xfacekit
