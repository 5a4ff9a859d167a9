// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_DECIDE_PROFILE_CACHE_HPP
#define OPENCV_XFACE_DECIDE_PROFILE_CACHE_HPP

#include "evidence.hpp"

#include <memory>
#include <mutex>

namespace cv::xface {

/// The profiles of the people who were matched lately, by their place in one gallery. Making all of them at once
/// would slow training and loading, and take many times the gallery's memory. Safe from many threads.
class ProfileCache
{
public:
    template <typename Make>
    std::shared_ptr<const Profile> get(int place, const Make& make)
    {
        Entry& entry = entries_[place % entries_.size()];
        std::unique_lock<std::mutex> lock(mutex_);
        if (entry.profile && entry.place == place)
            return entry.profile;
        lock.unlock();
        auto profile = std::make_shared<const Profile>(make());
        lock.lock();
        entry = {place, profile};
        return profile;
    }

private:
    struct Entry
    {
        int place = 0;
        std::shared_ptr<const Profile> profile;
    };

    std::mutex mutex_;
    std::array<Entry, 512> entries_;
};

} // namespace cv::xface

#endif
