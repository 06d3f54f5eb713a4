#pragma once

#include "tests/model/sim/probe.h"
#include "tests/support/live_cluster.h"
#include "tests/support/suite.h"

#include <deque>

namespace slotscope {

/// Three primaries, a replica of each and a spare node, real or simulated, behind one password. The tests
/// reach either kind only through its Transport. Every slot up to kLastFilledSlot holds several keys.
/// The second primary denies FLUSHALL.
class ContractCluster {
public:
    static constexpr Slot kLastFilledSlot = 19;
    static constexpr int kSpare = 6;
    static constexpr const char* kPassword = "contract";

    /// Two rows for each version that the simulator can act as: the real server, and the simulator.
    static void addRows();

    ContractCluster(const ServerBuild& build, bool simulated);

    /// Logged in. The primaries come first, then their replicas in the same order.
    Probe& operator[](int index) { return m_probes.at(index); }
    /// A new connection, not logged in.
    Probe connect(int index) { return {*m_loop, *m_transport, (*this)[index].address()}; }
    IoLoop& loop() { return *m_loop; }

    bool isValkey() const { return m_version.product == Product::Valkey; }
    bool isRedis7() const { return m_version.number[0] == 7; }

    /// Lets the cluster's time pass until `condition` holds; false if it never does.
    bool eventually(const std::function<bool()>& condition);
    /// Whether all the founding members come to name this node as the slot's owner.
    bool agreeOnOwner(Slot slot, int owner);
    void freeze(int index);
    void thaw(int index);

private:
    std::vector<Address> startServers(const ServerBuild& build);
    std::vector<Address> startSimulator();

    ServerVersion m_version;
    std::unique_ptr<LiveCluster> m_live;
    std::unique_ptr<IoLoop> m_loop;
    std::unique_ptr<Transport> m_transport;
    std::deque<Probe> m_probes;
};

/// A suite's clusters. Forming a real one takes seconds, so each row's serves all of the suite's tests.
class ContractClusters {
public:
    /// Null if the row's server is not installed.
    ContractCluster* forCurrentRow();

private:
    std::map<QString, std::unique_ptr<ContractCluster>> m_clusters;
};

struct ExpectedReply {
    Command command;
    std::string reply; ///< as shown() has it
};

/// Sends the commands in turn, and describes each reply that is not the expected one.
std::string mismatches(Probe& node, const std::vector<ExpectedReply>& exchanges);

} // namespace slotscope

#define FETCH_CLUSTER(clusters)                                                                              \
    if ((clusters).forCurrentRow() == nullptr) {                                                             \
        QSKIP("This server is not installed: it needs micromamba");                                          \
    }                                                                                                        \
    ContractCluster& cluster = *(clusters).forCurrentRow()

#define VERIFY_REPLIES(node, ...)                                                                            \
    do {                                                                                                     \
        const std::string wrong_ = mismatches(node, {__VA_ARGS__});                                          \
        QVERIFY2(wrong_.empty(), wrong_.c_str());                                                            \
    } while (false)
