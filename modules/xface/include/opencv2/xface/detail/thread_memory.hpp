// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_DETAIL_THREAD_MEMORY_HPP
#define OPENCV_XFACE_DETAIL_THREAD_MEMORY_HPP

#include <list>
#include <utility>

#if defined(__MINGW32__) && !defined(__clang__)
#include <cxxabi.h>
#endif

//! @cond IGNORED

namespace cv {
namespace face {
namespace detail {

/// Makes an object that lives until this thread ends, for `thread_local T& name = newForThread<T>();`.
///
/// A thread_local object must not have a destructor itself: MinGW's GCC frees its memory before it runs that.
template <typename T, typename... Arguments>
T& newForThread(Arguments&&... arguments)
{
#if defined(__MINGW32__) && !defined(__clang__)
    T* object = new T(std::forward<Arguments>(arguments)...);
    abi::__cxa_thread_atexit([](void* ended) { delete static_cast<T*>(ended); }, object, nullptr);
    return *object;
#else
    static thread_local std::list<T> objects;
    objects.emplace_back(std::forward<Arguments>(arguments)...);
    return objects.back();
#endif
}

} // namespace detail
} // namespace face
} // namespace cv

//! @endcond

#endif
