#include "store/state_json.h"

#include "store/labels_file.h"

#include <set>

namespace slotscope {
namespace {

constexpr std::array<std::string_view, 3> kReachNames{"waiting", "up", "down"};
constexpr std::array kRateFields{std::pair{"ops", &Rates::ops},
                                 std::pair{"reads", &Rates::reads},
                                 std::pair{"writes", &Rates::writes},
                                 std::pair{"errors", &Rates::errors},
                                 std::pair{"evictions", &Rates::evictions},
                                 std::pair{"migrations", &Rates::migrations}};

constexpr std::array kRateFigures{std::pair{"hit_rate", &Rates::hitRate}, std::pair{"cpu", &Rates::cpu},
                                  std::pair{"lookups", &Rates::lookups},
                                  std::pair{"rejected_connections", &Rates::rejectedConnections},
                                  std::pair{"replication_bytes", &Rates::replicationBytes}};

QJsonArray namedRatesJson(const std::vector<NamedRate>& rates) {
    return toJsonArray(rates, [](const NamedRate& rate) {
        return QJsonObject{{"name", toJson(rate.name)},
                           {"per_sec", rate.perSecond},
                           {"usec_per_call", toJson(rate.microsPerCall)}};
    });
}

std::vector<NamedRate> readNamedRates(const Field& field) {
    std::vector<NamedRate> rates;
    for (const Field& item : field.items()) {
        rates.push_back({item["name"].text(), item["per_sec"].number(), item["usec_per_call"].figure()});
    }
    return rates;
}

QJsonObject ratesJson(const Rates& rates) {
    QJsonObject json{{"commands", namedRatesJson(rates.commands)},
                     {"error_codes", namedRatesJson(rates.errorCodes)}};
    for (const auto& [name, member] : kRateFields) {
        json[name] = rates.*member;
    }
    for (const auto& [name, member] : kRateFigures) {
        json[name] = toJson(rates.*member);
    }
    return json;
}

Rates readRates(const Field& field) {
    Rates rates{.commands = readNamedRates(field["commands"]),
                .errorCodes = readNamedRates(field["error_codes"])};
    for (const auto& [name, member] : kRateFields) {
        rates.*member = field[name].number();
    }
    for (const auto& [name, member] : kRateFigures) {
        rates.*member = field[name].figure();
    }
    return rates;
}

QJsonObject slowCommandJson(const SlowCommand& slow) {
    return {{"time", toJson(slow.time)},
            {"seconds", toSeconds(slow.duration)},
            {"command", toJson(slow.command)},
            {"key", bytesJson(slow.key)},
            {"slot", slow.slot ? *slow.slot : QJsonValue()}};
}

SlowCommand readSlowCommand(const Field& field) {
    return {field["time"].time(), field["seconds"].seconds(), field["command"].text(), field["key"].bytes(),
            field["slot"].ifGiven(&Field::slot)};
}

QJsonObject runningJobJson(const AtomicJob& job) {
    return {{"id", toJson(job.id)},         {"source", toJson(job.source)},
            {"target", toJson(job.target)}, {"slots", toJson(job.slots.toString())},
            {"error", toJson(job.error)},   {"retries", job.retries}};
}

AtomicJob readRunningJob(const Field& field) {
    return {field["id"].text(),
            field["source"].text(),
            field["target"].text(),
            field["slots"].slots(),
            AtomicJob::State::Running,
            field["error"].text(),
            field["retries"].integer(0, INT_MAX)};
}

QJsonObject settingJson(const Settings::value_type& setting) {
    return {{"name", toJson(setting.first)}, {"value", toJson(setting.second)}};
}

QJsonObject statusJson(const Node& node, const NodeStatus& status) {
    return {{"id", toJson(node.id)},
            {"reach", toJson(kReachNames[static_cast<int>(status.reach)])},
            {"problem", toJson(status.problem)},
            {"last_seen", status.lastSeen ? toJson(*status.lastSeen) : QJsonValue()},
            {"round_trip", status.roundTrip ? toSeconds(*status.roundTrip) : QJsonValue()},
            {"info", status.lastInfo ? toJson(status.lastInfo->text()) : QJsonValue()},
            {"rates", status.rates ? ratesJson(*status.rates) : QJsonValue()},
            {"slow_log", status.slowLog ? toJsonArray(*status.slowLog, slowCommandJson) : QJsonValue()},
            {"quickest_round_trip", toSeconds(status.quickestRoundTrip)},
            {"running_jobs", toJsonArray(status.runningJobs, runningJobJson)},
            {"settings", status.settings ? toJsonArray(*status.settings, settingJson) : QJsonValue()}};
}

NodeStatus readStatus(const Field& field) {
    NodeStatus status{field["reach"].choice<NodeStatus::Reach>(kReachNames), field["problem"].text()};
    status.lastSeen = field["last_seen"].ifGiven(&Field::time);
    status.roundTrip = field["round_trip"].ifGiven(&Field::seconds);
    status.quickestRoundTrip =
        field["quickest_round_trip"].ifGiven(&Field::seconds).value_or(status.roundTrip.value_or(Duration()));
    if (!field["info"].isNull()) {
        status.lastInfo = std::make_shared<Info>(field["info"].rawText());
    }
    if (!field["rates"].isNull()) {
        status.rates = std::make_shared<Rates>(readRates(field["rates"]));
    }
    if (!field["slow_log"].isNull()) {
        status.slowLog = std::make_shared<std::vector<SlowCommand>>(field["slow_log"].list(readSlowCommand));
    }
    if (!field["running_jobs"].isNull()) {
        status.runningJobs = field["running_jobs"].list(readRunningJob);
    }
    if (!field["settings"].isNull()) {
        const auto settings = field["settings"].list(
            [](const Field& item) { return std::pair(item["name"].text(), item["value"].text()); });
        status.settings = std::make_shared<Settings>(settings.begin(), settings.end());
    }
    return status;
}

QJsonObject moveJson(const MoveActivity& move) {
    return {{"since", toJson(move.since)},
            {"moved", toJson(move.moved.toString())},
            {"moving", toJson(move.moving.toString())}};
}

int readNodeIndex(const Field& field, const Topology& topology) {
    const int index = topology.indexOf(field.text());
    field.require(index >= 0, "is not a node of the cluster");
    return index;
}

void readShardNumbers(const Field& field, ClusterState& state) {
    std::map<int, int> numbers;
    std::set<int> taken;
    for (const Field& item : field.items()) {
        const int number = item["number"].integer(1, 100 * kMaxNodes);
        item["number"].require(taken.insert(number).second, "is used twice");
        numbers[readNodeIndex(item["primary"], *state.topology)] = number;
    }
    state.shards = groupShards(*state.topology);
    for (Shard& shard : state.shards) {
        field.require(numbers.contains(shard.primary), "lacks a shard");
        shard.number = numbers[shard.primary];
    }
    std::ranges::sort(state.shards, {}, &Shard::number);
}

} // namespace

QJsonObject stateJson(const ClusterState& state, SlotValues form) {
    Labels labels = *state.origin.labels;
    std::erase_if(labels, [&](const auto& label) { return state.topology->find(label.first) == nullptr; });
    const auto nodeStatusJson = [&](const Node& node) { return statusJson(node, state.statusOf(node.id)); };
    const auto shardNumberJson = [&](const Shard& shard) {
        return QJsonObject{{"number", shard.number}, {"primary", toJson(state.primaryOf(shard).id)}};
    };
    const auto dissentJson = [](const Dissent& dissent) {
        return QJsonObject{{"node", toJson(dissent.node)}, {"slots", toJson(dissent.slots.toString())}};
    };
    QJsonObject json{{"name", toJson(state.origin.name)},
                     {"node_list", state.origin.kind == Origin::Kind::NodeList},
                     {"simulated", state.origin.simulatedData},
                     {"time", toJson(state.time)},
                     {"labels", labelsJson(labels)},
                     {"cluster_nodes", toJson(formatNodes(state.nodes()))},
                     {"nodes", toJsonArray(state.nodes(), nodeStatusJson)},
                     {"shards", toJsonArray(state.shards, shardNumberJson)},
                     {"dissent", toJsonArray(state.dissent, dissentJson)},
                     {"move", state.move ? moveJson(*state.move) : QJsonValue()}};
    addSlotData(json, state.slots, form);
    return json;
}

ClusterState readState(const Field& field, Origin::Kind kind) {
    const bool nodeList = field["node_list"].ifGiven(&Field::flag).value_or(false);
    auto view = parseNodes(field["cluster_nodes"].rawText());
    field["cluster_nodes"].require(view.has_value(), view ? "" : "is unusable: " + view.error().message);
    ClusterState state{.origin = {nodeList ? Origin::Kind::NodeList : kind, field["name"].text(),
                                  field["simulated"].flag(),
                                  std::make_shared<Labels>(readLabels(field["labels"]))},
                       .time = field["time"].time(),
                       .topology = std::make_shared<Topology>(std::move(view->nodes)),
                       .slots = readSlotData(field)};
    if (const Field move = field["move"]; !move.isNull()) {
        state.move = {move["since"].time(), move["moved"].slots(), move["moving"].slots()};
    }
    state.statuses.resize(state.nodes().size());
    std::set<int> seen;
    for (const Field& item : field["nodes"].items()) {
        const int index = readNodeIndex(item["id"], *state.topology);
        seen.insert(index);
        state.statuses[index] = readStatus(item);
    }
    field["nodes"].require(seen.size() == state.nodes().size(), "lacks a node");
    readShardNumbers(field["shards"], state);
    for (const Field& item : field["dissent"].items()) {
        state.dissent.push_back(
            {state.nodes()[readNodeIndex(item["node"], *state.topology)].id, item["slots"].slots()});
    }
    return state;
}

} // namespace slotscope
