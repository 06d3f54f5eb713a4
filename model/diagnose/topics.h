#pragma once

#include "series/observation.h"

namespace slotscope {

/// A question that an operator asks, and the tables that answer it whether or not anything is wrong.
struct Topic {
    std::string_view name;
    std::string_view question;
    std::vector<Exhibit> (*gather)(const Observation&) = nullptr;

    std::vector<Exhibit> exhibits(const Observation& seen) const;
};

const std::vector<Topic>& allTopics();

/// One slot's hash tags, biggest keys and slow commands.
std::vector<Exhibit> slotExhibits(const ClusterState& state, Slot slot);

} // namespace slotscope
