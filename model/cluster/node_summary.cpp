#include "cluster/node_summary.h"

namespace slotscope {

Remark reachOf(const ClusterState& state, const Node& node) {
    const NodeStatus& status = state.statusOf(node.id);
    if (status.reach == NodeStatus::Reach::Down) {
        return {status.lastSeen ? "down for " + formatDuration(state.time - *status.lastSeen) : "down", true};
    }
    if (node.failed || node.suspected) {
        return {node.failed ? "marked failed" : "suspected", true};
    }
    if (!status.up()) {
        return {node.handshake ? "joining" : "connecting"};
    }
    return status.problem.empty() ? Remark{"up"} : Remark{"no figures", true};
}

Remark persistenceOf(const NodeStatus& status) {
    const Info* info = status.info();
    if (info == nullptr || !info->number("aof_enabled")) {
        return {formatCount(std::nullopt)};
    }
    if (info->field("aof_last_write_status") == "err" || info->field("aof_last_bgrewrite_status") == "err") {
        return {"AOF failing", true};
    }
    if (info->field("rdb_last_bgsave_status") == "err") {
        return {"RDB failing", true};
    }
    if (info->number("rdb_bgsave_in_progress") == 1 || info->number("aof_rewrite_in_progress") == 1) {
        return {"saving"};
    }
    // INFO does not say whether RDB saves are scheduled.
    return {info->number("aof_enabled") == 1 ? "AOF" : "no AOF"};
}

} // namespace slotscope
