#pragma once

#include "link/access.h"
#include "link/network.h"
#include "link/reply_shape.h"

#include <deque>

namespace slotscope {

struct Request {
    NodeRef node; ///< with no id, whichever node answers at the address
    Pipeline commands;
    int database = 0;
    std::optional<Duration> timeout; ///< by default, the link's
};

/// A connection to one node that redials when needed, logs in, makes sure of the node's id, keeps to the
/// allow-list, and takes the password out of error replies. A reply of the wrong shape becomes an error.
class NodeLink {
public:
    NodeLink(const Network& network, Access access, std::string clientName);

    /// `onReplies` runs later, exactly once, and must not destroy the link. A failure names the node.
    void send(Request request, ReplyHandler onReplies);
    /// As Connection::stream(), on a link that nothing else is using. The next request redials.
    void stream(const NodeRef& node, const Command& command, StreamLimits limits,
                const std::function<void(const Reply&)>& onReply, const std::function<void(Result<>)>& onEnd);
    /// The node has answered here, whatever it announces: try this address first.
    void prefer(const Address& address) {
        m_route = address;
        m_routeFailed = false;
    }
    /// SCAN is the one command of looking that clients send too, so rates must be told how many were ours.
    std::int64_t scansSent() const { return m_scansSent; }
    bool idle() const { return m_waiting.empty() && m_held.empty(); }
    /// Its last login was refused. Tries are then spaced out, and requests in between fail at once.
    bool loginRefused() const { return m_loginRefusal.has_value(); }

private:
    struct Waiting {
        NodeRef node;
        ReplyHandler onReplies;
        bool greets = false;
        std::size_t greetingLength = 0;
        bool selects = false;
        std::optional<std::size_t> nodeList; ///< the reply to read hostnames from
        std::vector<ReplyShape> shapes;
    };

    void transmit(Request request, ReplyHandler onReplies);
    void receive(Result<Replies> replies);
    Pipeline greeting(const NodeRef& node) const;
    /// False if the node is too busy to give its id, so that the next request must ask again.
    Result<bool> judgeGreeting(const NodeRef& node, std::span<const Reply> replies);
    void noteHostnames(const Reply& nodeList) const;
    void releaseHeld();
    void failAll(const Error& error);
    void noteLoginRefused(const Error& error);

    const Network& m_network;
    Access m_access;
    std::string m_clientName;
    std::unique_ptr<Connection> m_connection;
    std::optional<Address> m_route;
    bool m_routeFailed = false;
    enum class Stage { New, Greeting, Ready } m_stage = Stage::New;
    std::int64_t m_scansSent = 0;
    bool m_mayName = true;
    bool m_mayAskId = true;
    std::optional<Error> m_loginRefusal;
    Duration m_loginPause{};
    TimePoint m_nextLogin;
    Timer m_refusalDelivery;
    std::deque<Waiting> m_waiting;
    std::deque<std::pair<Request, ReplyHandler>> m_held; ///< changes, until the node's id is confirmed
};

} // namespace slotscope
