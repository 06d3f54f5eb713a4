#pragma once

#include "app/session/session.h"
#include "tests/support/cli_run.h"
#include "tests/support/finding_text.h"
#include "tests/support/live_cluster.h"

#include <thread>

namespace slotscope {

/// What `check` makes of a real cluster.
inline Observation checkUp(const LiveCluster& cluster, const LinkOptions& link = {}) {
    return Session::open(parseTarget(cluster.target(), link).value()).value()->checkUp().value();
}

/// Sends each of some servers its own pipeline again and again, for as long as it exists.
class Load {
public:
    explicit Load(const std::vector<std::pair<Address, Pipeline>>& work)
        : m_thread([work](const std::stop_token& stop) {
              std::map<Address, Client> clients;
              while (!stop.stop_requested()) {
                  for (const auto& [address, commands] : work) {
                      clients.try_emplace(address, address).first->second.callAll(commands);
                  }
                  std::this_thread::sleep_for(20ms); // sets the pace
              }
          }) {}

    /// `count` commands such as GET PREFIX0, each at its key's owner.
    static std::vector<std::pair<Address, Pipeline>> spread(LiveCluster& cluster, const Command& pattern,
                                                            int count) {
        const Topology topology = cluster.topology();
        std::map<Address, Pipeline> work;
        for (int index = 0; index < count; ++index) {
            Command command = pattern;
            command[1] += std::to_string(index);
            work[topology.ownerOf(keySlot(command[1]))->address].push_back(command);
        }
        return {work.begin(), work.end()};
    }

private:
    std::jthread m_thread;
};

inline void onEveryNode(LiveCluster& cluster, const Command& command) {
    for (int index = 0; index < cluster.size(); ++index) {
        cluster[index].call(command);
    }
}

/// A hash of about `megabytes`.
inline void plantHash(LiveCluster& cluster, const std::string& key, int megabytes) {
    for (int part = 0; part < megabytes; ++part) {
        Command command{"HSET", key};
        for (int field = 0; field < 6900; ++field) {
            command.insert(command.end(), {fmt::format("f{}:{}", part, field), std::string(100, 'v')});
        }
        cluster.route({command});
    }
}

} // namespace slotscope
