#pragma once

#include "tests/support/live_cluster.h"

#include <atomic>
#include <thread>

namespace slotscope {

/// An application that keeps writing, following redirects, and remembers what the cluster acknowledged.
/// Half its writes make new keys and half overwrite earlier ones.
class SteadyWriter {
public:
    explicit SteadyWriter(LiveCluster& cluster);

    /// Returns once this many more writes have been acknowledged.
    void waitForWrites(int count);
    /// Stops, and reads every acknowledged write back. Empty if all are there.
    std::string finish();

private:
    void write(const std::stop_token& stop);
    bool set(const std::string& key, const std::string& value);
    Client& clientAt(const Address& address);

    LiveCluster& m_cluster;
    std::vector<Address> m_owners;
    std::map<Address, Client> m_clients;
    std::map<std::string, std::vector<std::string>> m_allowed; ///< the acknowledged value, then any in doubt
    std::atomic<int> m_acknowledged = 0;
    std::jthread m_thread;
};

} // namespace slotscope
