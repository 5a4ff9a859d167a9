// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_POOL_HPP
#define XFACEKIT_POOL_HPP

#include <functional>
#include <memory>
#include <mutex>
#include <vector>

namespace xfacekit {

/// Lends objects that only one thread may use at a time, such as OpenCV's detectors, and makes more as needed.
template <typename T>
class Pool
{
public:
    /// Makes the first object at once, so that a bad file is reported before any work starts.
    explicit Pool(std::function<std::shared_ptr<T>()> make) : make_(std::move(make)), idle_{make_()} {}

    /// Returns what `work` returns for an object that no other thread has.
    template <typename Work>
    auto use(const Work& work) const
    {
        std::shared_ptr<T> object = take();
        auto result = work(*object);
        const std::lock_guard lock(mutex_);
        idle_.push_back(std::move(object));
        return result;
    }

private:
    std::shared_ptr<T> take() const
    {
        std::unique_lock lock(mutex_);
        if (idle_.empty())
        {
            lock.unlock();
            return make_();
        }
        std::shared_ptr<T> object = std::move(idle_.back());
        idle_.pop_back();
        return object;
    }

    std::function<std::shared_ptr<T>()> make_;
    mutable std::mutex mutex_;
    mutable std::vector<std::shared_ptr<T>> idle_;
};

} // namespace xfacekit

#endif
