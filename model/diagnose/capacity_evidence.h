#pragma once

#include "diagnose/forecast.h"
#include "diagnose/subjects.h"

namespace slotscope {

/// What a host's nodes use, and what their forks could add.
struct HostMemory {
    std::string host;
    NodeList nodes;
    double total = 0;
    double used = 0;
    double forks = 0;

    double need() const { return (used + forks) / total; }
};

/// For the hosts whose nodes tell their machine's memory.
std::vector<HostMemory> hostMemory(const ClusterState& state);
/// Connections, those of the cluster bus included, over `maxclients`.
Figure clientFill(const Info& info);

Exhibit memoryExhibit(const ClusterState& state, const ShardList& shards);
Exhibit forecastExhibit(const ClusterState& state, const std::vector<Forecast>& forecasts);
/// The shards needed if the data grows by half, doubles and so on.
Exhibit growthExhibit(const ClusterState& state);
Exhibit forkExhibit(const std::vector<HostMemory>& hosts);
Exhibit clientExhibit(const ClusterState& state, const NodeList& nodes);

} // namespace slotscope
