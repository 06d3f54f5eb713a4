#pragma once

#include "cluster/slot_set.h"
#include "series/exhibit.h"

#include <array>
#include <set>

namespace slotscope {

enum class Severity { Info, Warning, Critical };
inline constexpr std::array<std::string_view, 3> kSeverityNames{"info", "warning", "critical"};

/// The way to mend a finding: a guide to open, a view to look at, or a command for the operator to run.
struct Remedy {
    enum class Kind {
        None,
        Repair,
        RebalanceByMemory,
        RebalanceByKeys,
        RebalanceByLoad,
        Failover,   ///< of the shard of the finding's first node
        RemoveNode, ///< the finding's first node
        AddShards,
        AddReplicas,
        Placement,
        InspectSlot, ///< that of the first row of evidence
        Setting,     ///< only `command`, which is the server's
    };
    Kind kind = Kind::None;
    std::string command; ///< to copy: a slotscope-cli plan command, or a server's
};

/// One cause of trouble. Key names and hash tags stand only in the rows of its evidence.
struct Finding {
    std::string code;
    Severity severity = Severity::Warning;
    std::string title; ///< one line with the numbers, without a full stop
    std::string why;
    std::string advice;
    Remedy remedy;
    Exhibit evidence;
    std::vector<NodeId> nodes;
    SlotSet slots;
    TimePoint since; ///< when it was first seen
    TimePoint seen;  ///< the moment of its figures: one that comes and goes stays listed for a while
    bool muted = false;

    /// The title, and the private name that it speaks of: that of the first row.
    std::string message() const;
};

struct UncheckedRule {
    std::string code;
    std::string reason;
};

using MutedCodes = std::set<std::string, std::less<>>;

/// Every rule's result at one moment. A code that is in neither list has passed.
struct Diagnosis {
    std::vector<Finding> findings; ///< the gravest first, and muted ones last
    std::vector<UncheckedRule> unchecked;
    MutedCodes muted;

    const Finding* find(std::string_view code) const;
    /// Without the muted ones.
    int count(Severity severity) const;
    /// "1 critical, 2 warnings; 3 rules not checked" or "No findings".
    std::string summary() const;
    /// Marks the findings of these codes, and puts all in order.
    void mute(MutedCodes codes);
};

} // namespace slotscope
