// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_DETAIL_FILES_HPP
#define OPENCV_XFACE_DETAIL_FILES_HPP

#include "opencv2/core/cvdef.h"

#include <memory>
#include <string>

//! @cond IGNORED

namespace cv {
namespace face {
namespace detail {

// All that the module and xfacekit ask of the operating system's files. One source file implements it for
// each platform. A failure throws StsError with the file's name and the system's reason.
// On Windows, names are UTF-8.

enum class SaveMode
{
    kKeepAccess, ///< An existing file keeps its permissions and access list; a new one gets the usual ones
    kPrivate,    ///< Only the owner can read the file, whatever it replaces
    kPrivateNew  ///< As kPrivate, but throws if the name is taken
};

/// New contents for a file, which take its place whole or not at all, even across a crash or a power cut.
///
/// An existing file keeps its owner and group as far as a POSIX system allows. A symbolic link stays, and its
/// target is replaced. Drafts that killed processes left in the same folder are deleted.
class CV_EXPORTS AtomicFile
{
public:
    AtomicFile(const std::string& filename, SaveMode mode);

    /// Discards the contents unless they were committed.
    ~AtomicFile();

    /// Has no buffer, so give it large pieces.
    void write(const void* bytes, size_t count);
    void commit();

private:
    struct Impl;
    std::unique_ptr<Impl> impl;
};

/// Makes the threads and processes that change one file take turns. Readers are not held up.
///
/// The lock is on a hidden file beside it, since on SMB and Windows a locked file cannot be read again.
/// A child process does not inherit it, and the system drops it if the process dies.
class CV_EXPORTS FileLock
{
public:
    /// Waits for the lock. Throws if this thread holds it already.
    explicit FileLock(const std::string& filename);
    ~FileLock();

private:
    struct Impl;
    std::unique_ptr<Impl> impl;
};

/// Creates an empty file that only its owner can read. Returns false if the name is taken.
CV_EXPORTS bool createPrivateFile(const std::string& filename);

/// Creates a folder and its missing parents, so that only their owner can enter the new ones.
CV_EXPORTS void createPrivateFolders(const std::string& folder);

/// Returns a stamp that differs after each save, or an empty one if there is no such file.
CV_EXPORTS std::string fileVersion(const std::string& filename);

inline void writePrivateFile(const std::string& filename, const std::string& bytes, bool replace)
{
    AtomicFile file(filename, replace ? SaveMode::kPrivate : SaveMode::kPrivateNew);
    file.write(bytes.data(), bytes.size());
    file.commit();
}

} // namespace detail
} // namespace face
} // namespace cv

//! @endcond

#endif
