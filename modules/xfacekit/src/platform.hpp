// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_PLATFORM_HPP
#define XFACEKIT_PLATFORM_HPP

#include <ctime>
#include <filesystem>

/// All that the kit asks of the operating system beyond standard C++ and the module's files.
/// platform_posix.cpp and platform_win32.cpp implement it.
namespace xfacekit::platform {

/// The folder of the xface library, or of the program that it is linked into.
std::filesystem::path libraryFolder();

using Function = void (*)();

/// Loads a library for good, and finds a function in it. Throws the system's reason if it cannot.
Function loadFunction(const std::filesystem::path& library, const char* name);

std::tm localFields(std::time_t seconds);

/// Sets a folder's time of last change to now.
void touchFolder(const std::filesystem::path& folder);

} // namespace xfacekit::platform

#endif
