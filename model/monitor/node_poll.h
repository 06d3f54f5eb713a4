#pragma once

#include "cluster/node_status.h"
#include "cluster/nodes_view.h"
#include "link/reply.h"

#include <set>

namespace slotscope {

/// Polling one node: what to ask next, and what the answers say. It does no I/O.
class NodePoll {
public:
    struct Wishes {
        bool view = false;
        bool detail =
            false; ///< command counters, and now and then the slow log, settings and atomic migrations
        bool jobs = false;    ///< atomic migrations, now
        bool slowLog = false; ///< the slow log, now
    };

    /// `scansSent` is the running count of the link that will carry the poll.
    Pipeline begin(TimePoint now, Wishes wishes, std::int64_t scansSent = 0);
    /// Returns the node's view, if that was asked for and given.
    std::optional<NodesView> finish(TimePoint now, const NodeRef& node, Result<Replies> replies);

    /// The program has slept. What it knew is stale, and its connection and even its network may be gone, so
    /// for a while a failure says nothing about the node.
    void wake(TimePoint now, Duration slept);

    bool inFlight() const { return m_sent.has_value(); }
    /// An overdue reply takes the rates away, well before the node counts as down.
    NodeStatus status(TimePoint now) const;

private:
    void takeInfo(TimePoint now, Reply reply);

    NodeStatus m_status;
    Pipeline m_asked;
    std::optional<TimePoint> m_sent;
    std::int64_t m_scansSent = 0;
    std::int64_t m_ownScans = 0; ///< between the last poll and this one
    TimePoint m_wokeAt;
    TimePoint m_excusedUntil;
    TimePoint m_slowLogDue;
    TimePoint m_settingsDue;
    std::set<std::string> m_refused; ///< asking again on each poll would trip the operator's error alerts
};

} // namespace slotscope
