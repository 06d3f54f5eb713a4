#pragma once

#include "diagnose/subjects.h"

namespace slotscope {

/// The nodes that have each value of one setting.
struct SettingSpread {
    std::string name;
    bool risky = false; ///< a difference changes what a failover does, or what is evicted
    std::map<std::string, NodeList> nodesByValue;
};

SettingSpread versionSpread(const ClusterState& state);
/// The settings that differ where they should not.
std::vector<SettingSpread> driftingSettings(const ClusterState& state);

Exhibit spreadExhibit(std::string title, const std::vector<SettingSpread>& spreads);
Exhibit databaseExhibit(const ClusterState& state, const NodeList& nodes);

} // namespace slotscope
