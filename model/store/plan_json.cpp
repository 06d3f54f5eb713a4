#include "store/plan_json.h"

namespace slotscope {
namespace {

constexpr std::array<std::string_view, 3> kModeNames{"planned", "force", "takeover"};

QJsonObject nodeJson(const NodeRef& node) {
    return {{"id", toJson(node.id)}, {"host", toJson(node.address.host)}, {"port", node.address.port}};
}

NodeRef readNodeRef(const Field& field) {
    // With no id, a link would take whichever node answers.
    field["id"].require(!field["id"].text().empty(), "is empty");
    return {field["id"].text(), {field["host"].text(), field["port"].integer(0, 65535)}};
}

QJsonArray textsJson(const std::vector<std::string>& texts) {
    return toJsonArray(texts, [](const std::string& text) { return toJson(text); });
}

QJsonObject shardJson(const ShardRef& shard) {
    return {{"primary", nodeJson(shard.primary)}, {"replicas", textsJson(shard.replicas)}};
}

ShardRef readShardRef(const Field& field) {
    return {readNodeRef(field["primary"]), field["replicas"].list(&Field::text)};
}

QJsonObject stepJson(const MoveStep& step) {
    return {{"action", "move"},
            {"slots", toJson(step.slots.toString())},
            {"from", shardJson(step.source)},
            {"to", shardJson(step.target)}};
}

QJsonObject stepJson(const FailoverStep& step) {
    return {{"action", "failover"},
            {"replica", nodeJson(step.replica)},
            {"primary", nodeJson(step.primary)},
            {"mode", toJson(kModeNames[static_cast<int>(step.mode)])},
            {"await_sync", step.awaitSync},
            {"primary_down", step.primaryDown}};
}

QJsonObject stepJson(const JoinStep& step) {
    return {{"action", "join"}, {"node", nodeJson(step.node)}};
}

QJsonObject stepJson(const ReplicateStep& step) {
    return {{"action", "replicate"}, {"node", nodeJson(step.node)}, {"shard", shardJson(step.shard)}};
}

QJsonObject stepJson(const ForgetStep& step) {
    return {{"action", "forget"}, {"node", nodeJson(step.node)}};
}

QJsonObject stepJson(const RepairStep& step) {
    return {{"action", "repair"},
            {"slots", toJson(step.slots.toString())},
            {"owner", shardJson(step.owner)},
            {"holders", toJsonArray(step.holders, shardJson)}};
}

QJsonObject stepJson(const SlotStatsStep& step) {
    return {{"action", "slot-stats"}, {"nodes", toJsonArray(step.nodes, nodeJson)}};
}

Step readStep(const Field& field) {
    const std::string action = field["action"].text();
    if (action == "move") {
        MoveStep step{readShardRef(field["from"]), readShardRef(field["to"]), field["slots"].slots()};
        field["to"].require(!step.source.includes(step.target.primary.id),
                            "is the shard that the slots come from");
        return step;
    }
    if (action == "repair") {
        return RepairStep{field["slots"].slots(), readShardRef(field["owner"]),
                          field["holders"].list(readShardRef)};
    }
    if (action == "slot-stats") {
        return SlotStatsStep{field["nodes"].list(readNodeRef)};
    }
    if (action == "join") {
        return JoinStep{readNodeRef(field["node"])};
    }
    if (action == "replicate") {
        return ReplicateStep{readNodeRef(field["node"]), readShardRef(field["shard"])};
    }
    if (action == "forget") {
        return ForgetStep{readNodeRef(field["node"])};
    }
    field["action"].require(action == "failover", "is not a known action");
    return FailoverStep{readNodeRef(field["replica"]), readNodeRef(field["primary"]),
                        field["mode"].choice<FailoverStep::Mode>(kModeNames), field["await_sync"].flag(),
                        field["primary_down"].flag()};
}

} // namespace

Plan readPlan(const Field& root) {
    Plan plan{root["id"].text(),
              root["title"].text(),
              root["created"].time(),
              {},
              root["notes"].list(&Field::text)};
    root["id"].require(!plan.id.empty() &&
                           std::ranges::all_of(plan.id, [](unsigned char c) { return std::isalnum(c) != 0; }),
                       "is not letters and digits");
    if (const Field evacuation = root["evacuation"]; !evacuation.isNull()) {
        plan.evacuation = {evacuation["place"].text(), evacuation["nodes"].list(&Field::text)};
    }
    SlotSet moved;
    for (const Field& field : root["steps"].items()) {
        plan.steps.push_back(readStep(field));
        // The cluster holds the progress, so it could not tell two moves of one slot apart.
        if (const auto* move = std::get_if<MoveStep>(&plan.steps.back())) {
            field["slots"].require((move->slots & moved).empty(), "has slots that an earlier step moves");
            moved |= move->slots;
        }
    }
    return plan;
}

QJsonObject planJson(const Plan& plan) {
    const auto anyStepJson = [](const Step& step) {
        return std::visit([](const auto& kind) { return stepJson(kind); }, step);
    };
    return {{"id", toJson(plan.id)},
            {"title", toJson(plan.title)},
            {"created", toJson(plan.created)},
            {"steps", toJsonArray(plan.steps, anyStepJson)},
            {"notes", textsJson(plan.notes)},
            {"evacuation", plan.evacuation ? QJsonObject{{"place", toJson(plan.evacuation->place)},
                                                         {"nodes", textsJson(plan.evacuation->nodes)}}
                                           : QJsonValue()}};
}

} // namespace slotscope
