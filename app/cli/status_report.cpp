#include "app/cli/status_report.h"

#include "cluster/figures.h"
#include "cluster/health.h"
#include "store/document.h"
#include "store/text_table.h"

#include <QJsonDocument>

namespace slotscope {
namespace {

Figure opsPerSecond(const NodeStatus& status, RateSource source) {
    if (source == RateSource::Server) {
        return status.figure("instantaneous_ops_per_sec");
    }
    return status.rates ? Figure(std::round(status.rates->ops * 10) / 10) : std::nullopt;
}

Figure keysOn(const NodeStatus& status) {
    return status.info() != nullptr ? status.info()->keys() : std::nullopt;
}

std::string condition(const ClusterState& state, const Node& node) {
    const NodeStatus& status = state.statusOf(node.id);
    if (node.handshake) {
        return "joining";
    }
    if (!status.problem.empty()) {
        return status.problem;
    }
    if (node.failed) {
        return "answers, but the cluster marks it as failed";
    }
    return node.isReplica() ? replicaLink(state, node).toString() : "";
}

} // namespace

QJsonObject statusJson(const ClusterState& state, RateSource source) {
    const auto nodeJson = [&](const Node& node) {
        const NodeStatus& status = state.statusOf(node.id);
        return QJsonObject{
            {"id", toJson(node.id)},
            {"host", toJson(node.address.host)},
            {"port", node.address.port},
            {"role", toJson(roleName(node.role))},
            {"primary_id", node.primaryId.empty() ? QJsonValue() : toJson(node.primaryId)},
            {"reachable", status.reach == NodeStatus::Reach::Waiting && (node.handshake || status.lastSeen)
                              ? QJsonValue()
                              : status.up()},
            {"slots", node.slots.size()},
            {"keys", toJson(keysOn(status))},
            {"used_memory", toJson(status.figure("used_memory"))},
            {"ops_per_sec", toJson(opsPerSecond(status, source))}};
    };
    return {{"nodes", toJsonArray(state.nodes(), nodeJson)},
            {"covered_slots", state.topology->covered().size()},
            {"open_slots", toJsonArray(state.topology->openSlots().list(), std::identity())},
            {"keys", toJson(clusterFigures(state).keys)}};
}

void printStatus(std::ostream& out, const ClusterState& state, RateSource source) {
    const Figures total = clusterFigures(state);
    out << fmt::format(
        "{}{}{}: {}\n{}, {}, {} keys, {}\n\n", state.origin.name,
        state.origin.simulatedData ? " (simulated)" : "",
        state.origin.canOperate() ? "" : " as of " + toJson(state.time).toString().toStdString(),
        assessHealth(state).summary(), counted(std::ssize(state.shards), "shard"),
        counted(std::ssize(state.nodes()), "node"), formatCount(total.keys), formatBytes(total.memory));
    Table table({"SHARD", "NODE", "ID", "ROLE", "SLOTS", "KEYS", "MEMORY", "OPS", ""}, "rlllrrrrl");
    const auto addRow = [&](const std::string& shard, const Node& node) {
        const NodeStatus& status = state.statusOf(node.id);
        table.add({shard, node.name(), node.id.substr(0, 8), std::string(roleName(node.role)),
                   node.isPrimary() ? formatCount(node.slots.size()) : "", formatCount(keysOn(status)),
                   formatBytes(status.figure("used_memory")), formatRate(opsPerSecond(status, source)),
                   condition(state, node)});
    };
    for (const Shard& shard : state.shards) {
        addRow(std::to_string(shard.number), state.primaryOf(shard));
        for (const int replica : shard.replicas) {
            addRow("", state.nodes()[replica]);
        }
    }
    for (const Node& node : state.nodes()) {
        if (state.topology->primaryOf(node) == nullptr) {
            addRow("-", node);
        }
    }
    table.print(out);
    if (!state.topology->openSlots().empty()) {
        out << "\nOpen slots: " << state.topology->openSlots().brief() << '\n';
    }
}

void printJson(std::ostream& out, const QJsonObject& json) {
    out << QJsonDocument(json).toJson(QJsonDocument::Compact).constData() << '\n';
}

} // namespace slotscope
