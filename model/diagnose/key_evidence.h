#pragma once

#include "diagnose/subjects.h"

namespace slotscope {

/// A hash tag's part of a slot, scaled up from the keys that were sized.
struct TagWeight {
    PrivateName name;
    Slot slot = 0;
    double keys = 0;
    Figure memory;
    bool estimated = false; ///< its keys; its memory always is
    bool oneBigKey = false; ///< most of its memory is a single key
};

struct SurveyedKey {
    PrivateName name;
    Slot slot = 0;
    double bytes = 0;
};

/// Those of the slots in the sample, the heaviest first.
std::vector<TagWeight> tagWeights(const ClusterState& state, const SlotSet& slots = SlotSet::all());
std::vector<SurveyedKey> biggestKeys(const ClusterState& state, const SlotSet& slots = SlotSet::all());

/// With each tag's share of the memory of `whole`.
Exhibit tagExhibit(const ClusterState& state, const std::vector<TagWeight>& tags,
                   const SlotSet& whole = SlotSet::all());
Exhibit bigKeyExhibit(const ClusterState& state, const std::vector<SurveyedKey>& keys);

/// The slots of pasted keys, one a line or separated by spaces, grouped so that those which share one show.
Exhibit keySlotExhibit(const ClusterState& state, std::string_view pasted);

} // namespace slotscope
