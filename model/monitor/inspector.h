#pragma once

#include "link/courier.h"
#include "monitor/assemble.h"

namespace slotscope {

/// Reads the whole cluster on demand, for commands and operations. Blocking.
class Inspector {
public:
    struct Scope {
        bool replicaViews = false; ///< every primary's view is always read
        bool rates = false;        ///< from the second such look on
        bool jobs = false;         ///< atomic migrations; from the second look on
        /// Waiting out a dead node's timeout is worth it once, not at each step.
        bool retryDown = true;
        bool slowLog = false; ///< now; with `rates` it is otherwise read every few seconds
    };

    explicit Inspector(Courier& courier);

    /// Finds the cluster, as the first node to answer sees it. A look does this when it knows of no node that
    /// answers.
    Result<Topology> discover();
    /// Fails only if no node answers.
    Result<ClusterState> look(Scope scope);
    Result<ClusterState> look() { return look({}); }
    /// Leaves out the nodes that did not answer before.
    Result<ClusterState> lookAgain() { return look({.retryDown = false}); }
    /// Two looks a moment apart, which give rates and show whether slots are being moved.
    Result<ClusterState> observe();
    /// Each answering node's own view, as of the last look.
    const std::vector<NodesView>& views() const { return m_views; }

private:
    void askEveryNode(Scope scope);
    std::vector<const Node*> unasked(const std::set<NodeId>& asked, Scope scope) const;
    void merge();

    Courier& m_courier;
    ClusterState m_state;
    Polls m_polls;
    std::vector<NodesView> m_views;
};

} // namespace slotscope
