#pragma once

#include "cluster/cluster_state.h"

#include <QJsonObject>

#include <ostream>

namespace slotscope {

/// Where a node's commands per second come from.
enum class RateSource {
    Counters, ///< the difference between two polls
    Server,   ///< its own instantaneous figure, for a single poll
};

QJsonObject statusJson(const ClusterState& state, RateSource source);
void printStatus(std::ostream& out, const ClusterState& state, RateSource source);
/// On one line.
void printJson(std::ostream& out, const QJsonObject& json);

} // namespace slotscope
