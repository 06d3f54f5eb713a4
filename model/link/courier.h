#pragma once

#include "link/link_pool.h"
#include "link/sleep_watch.h"

namespace slotscope {

/// Blocking access to a cluster over connections of its own, so that an operation reads top to bottom.
/// Not for use on the I/O loop itself.
///
/// After the program has slept it sends no more changes, as what they rest on may have ceased to be true.
class Courier {
public:
    Courier(const Network& network, Access access, std::string clientName = "slotscope");
    ~Courier();
    Courier(const Courier&) = delete;
    Courier& operator=(const Courier&) = delete;

    struct Pace {
        Duration spacing{}; ///< between one request and the next
        std::size_t mostInFlight = SIZE_MAX;
        bool stopOnError = false; ///< after any error reply the rest are not sent, and the results end there
    };

    /// Sends all the requests and waits; the results keep their order.
    std::vector<Result<Replies>> askAll(std::vector<Request> requests, Pace pace);
    std::vector<Result<Replies>> askAll(std::vector<Request> requests) {
        return askAll(std::move(requests), {});
    }
    Result<Replies> ask(Request request);
    Result<NodesView> discover();

    /// From now on sends these nodes a command every few seconds, so that they never list this client as
    /// idle.
    void keepAlive(std::vector<NodeRef> nodes);

    void pause(Duration duration);
    TimePoint now() const { return m_network.loop.clock().now(); }
    const Network& network() const { return m_network; }
    const std::string& clientName() const { return m_links->clientName(); }

    /// Runs asynchronous work over this courier's links, and waits until it is done.
    void await(const std::function<void(LinkPool&, Done)>& start);

private:
    void beat();
    std::optional<Error> objectionTo(const Request& request);

    const Network& m_network;
    std::vector<NodeRef> m_keptAlive;
    Timer m_heartbeat;
    std::optional<SleepWatch> m_sleepWatch;
    Duration m_slept{};
    std::unique_ptr<LinkPool> m_links;
};

/// The replies, or the first error among them as a failure that names the node and what it refused.
Result<Replies> withoutErrors(Result<Replies> replies, const NodeRef& node, std::string_view what);

} // namespace slotscope
