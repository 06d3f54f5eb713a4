#pragma once

#include "cluster/address.h"
#include "cluster/time.h"
#include "link/reply.h"

#include <functional>
#include <memory>

namespace slotscope {

/// Gets one reply for each command, error replies among them, or the reason why the connection failed.
using ReplyHandler = std::function<void(Result<Replies>)>;

struct StreamLimits {
    Duration duration{};
    std::size_t bytes = 0;
};

/// One client connection to one node.
///
/// Handlers run later, never inside the call that set them, and in the order of the calls. A handler may
/// destroy the connection; destroying it drops those still waiting. After one failure every call fails, with
/// Error::Kind::Unreachable and a cause such as "connection refused". Commands that were sent may still run.
class Connection {
public:
    virtual ~Connection() = default;

    /// Sends `commands` in one write. The timeout includes connecting.
    virtual void send(const Pipeline& commands, Duration timeout, ReplyHandler onReplies) = 0;

    /// Sends a command that answers without end, such as MONITOR, and hands each reply to `onReply`. At
    /// either limit the connection closes and `onEnd` runs. Only `onEnd` may destroy the connection.
    virtual void stream(const Command& command, StreamLimits limits,
                        std::function<void(const Reply&)> onReply, std::function<void(Result<>)> onEnd) = 0;
};

/// The one seam between Slotscope and a cluster: sockets, or the simulator. It lives on the I/O thread.
class Transport {
public:
    virtual ~Transport() = default;

    /// The transport must outlive the connection.
    virtual std::unique_ptr<Connection> open(const Address& address) = 0;
    /// The cluster announces this name for the node at `address`, so its certificate should hold it.
    virtual void noteHostname(const Address& /*address*/, const std::string& /*hostname*/) {}
};

} // namespace slotscope
