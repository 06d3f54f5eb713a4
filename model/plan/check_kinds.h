#pragma once

#include "plan/check_list.h"

#include <array>

/// Every check. docs/operations.md has a row for each.
namespace slotscope::checks {

inline constexpr CheckKind kPlanFits{"plan-fits", "The cluster is as the plan expects."};
inline constexpr CheckKind kNodesUp{"nodes-up", "Every node that the plan needs answers."};
inline constexpr CheckKind kViewsAgree{"views-agree", "The primaries agree on the slot map."};
inline constexpr CheckKind kNoOtherMove{"no-other-move", "Nothing else is changing these shards."};
inline constexpr CheckKind kPermissions{"permissions", "The user may run every command that the plan needs."};
inline constexpr CheckKind kTargetRoom{"target-room", "Each target has room for the keys.", true};
inline constexpr CheckKind kMethod{"method", "No keys need to move."};
inline constexpr CheckKind kTargetVersion{"target-version", "Each target can read its source's data format.",
                                          true};
inline constexpr CheckKind kTargetLink{"target-link",
                                       "No source has trouble reaching its target and logging in."};
inline constexpr CheckKind kBigKey{"big-key", "No key would stall its node for over a second.", true};
inline constexpr CheckKind kReplicaReads{"replica-reads", "No client reads from a source's replicas.", true};
/// Found only while moving. Accepting it keeps the copy on the slot's owner, which is the one that clients
/// see.
inline constexpr CheckKind kKeyConflict{"key-conflict", "No key has differing values on two nodes.", true};
inline constexpr CheckKind kReplicaReady{"replica-ready",
                                         "The replica is connected and holds its primary's data."};
inline constexpr CheckKind kReplicaRoom{"replica-room", "The replica's memory limit holds the data."};
inline constexpr CheckKind kQuorum{"quorum", "A majority of primaries can vote."};

inline constexpr CheckKind kWeakerReplica{"weaker-replica",
                                          "The replica's version and settings match its primary's.", true};
inline constexpr CheckKind kDataLoss{"data-loss", "No write is lost.", true};
inline constexpr CheckKind kElectionWait{"election-wait", "The servers will hold an election now."};
inline constexpr CheckKind kNewNode{"new-node", "Each new node is in cluster mode, empty and alone."};
inline constexpr CheckKind kAllForget{"all-forget", "Every other node can be told.", true};
inline constexpr CheckKind kRedundancy{"redundancy", "No shard loses its last replica."};
inline constexpr CheckKind kManaged{"managed", "The cluster is not on a managed service."};

inline constexpr std::array kAll{kWeakerReplica, kDataLoss,    kElectionWait, kNewNode,     kAllForget,
                                 kRedundancy,    kManaged,     kPlanFits,     kNodesUp,     kViewsAgree,
                                 kNoOtherMove,   kPermissions, kMethod,       kTargetRoom,  kTargetVersion,
                                 kTargetLink,    kBigKey,      kReplicaReads, kKeyConflict, kReplicaReady,
                                 kReplicaRoom,   kQuorum};

} // namespace slotscope::checks
