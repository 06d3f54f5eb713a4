#pragma once

#include "cluster/topology.h"
#include "tests/support/live_server.h"

namespace slotscope {

struct ClusterOptions {
    int primaries = 3;
    int replicasEach = 1;
    ServerOptions server;
    std::vector<std::string> hosts; ///< each node's loopback address, if they are to differ
    bool fragmented = false;        ///< the primaries take the slots in turn
};

/// A real cluster, formed without Slotscope. The primaries come first and share the slots evenly, in order;
/// the replicas follow, taking the primaries in turn.
class LiveCluster {
public:
    explicit LiveCluster(const ServerBuild& build, const ClusterOptions& options = {});

    LiveServer& operator[](int index) { return *m_servers.at(index); }
    int size() const { return static_cast<int>(m_servers.size()); }
    LiveServer& server(std::string_view id);
    /// The first node's host:port.
    std::string target() const { return m_servers.front()->address().toString(); }
    const std::string& password() const { return m_options.password; }
    const ServerBuild& build() const { return m_build; }
    /// Starts one more server, outside the cluster.
    LiveServer& addSpare(const std::string& host = ServerOptions().host);

    /// As the first running member sees it.
    Topology topology();
    LiveServer& ownerOf(Slot slot) { return server(topology().ownerOf(slot)->id); }
    /// Sends each command to the owner of its first argument; the replies keep the commands' order.
    Replies route(const Pipeline& commands);
    /// Sets PREFIX0, PREFIX1 and so on to values of `valueBytes`.
    void fill(int keys, int valueBytes = 100, const std::string& prefix = "key:");
    /// How many of the first `keys` keys of a fill() cannot be found.
    int missingFromFill(int keys, const std::string& prefix = "key:");
    /// Summed over the primaries.
    std::int64_t keyCount();

    /// Until all members agree, report ok, and each replica holds what its primary does.
    void waitUntilSettled();
    /// Empty if `redis-cli --cluster check` passes; else its output.
    std::string checkProblems();

private:
    bool settled();

    ServerBuild m_build;
    ServerOptions m_options;
    std::vector<std::unique_ptr<LiveServer>> m_servers;
};

} // namespace slotscope
