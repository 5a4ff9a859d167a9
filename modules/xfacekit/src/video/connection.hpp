// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_VIDEO_CONNECTION_HPP
#define XFACEKIT_VIDEO_CONNECTION_HPP

#include "plugin.hpp"
#include "source_kind.hpp"

#include <deque>
#include <thread>

namespace xfacekit {

/// Seconds on a clock that is never set.
double steadySeconds();

/// Seconds since 1970.
double clockSeconds();

struct ReceivedPacket
{
    plugin::Packet packet;
    double arrival = 0; ///< In clockSeconds()
};

/// Opens a source once, and receives its packets on a thread of its own. So a packet's time of arrival is true
/// however busy the caller is, and no source can keep the caller waiting.
class Connection
{
public:
    struct News
    {
        std::deque<ReceivedPacket> packets; ///< Of a live source, none from before the newest key frame
        bool ended = false;                 ///< No packet follows these
        std::string failure;                ///< Why, unless the source came to its end
    };

    Connection(const std::string& source, SourceKind kind);
    ~Connection();
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    /// Takes what has arrived, after waiting a tenth of a second at most.
    News take();

    /// These need a packet to have been taken.
    plugin::Input& input() const;
    bool isLive() const;

private:
    struct Shared;
    std::shared_ptr<Shared> shared_;
    std::thread receiver_;
};

} // namespace xfacekit

#endif
