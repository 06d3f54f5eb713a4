#include "store/state_json.h"

#include "store/labels_file.h"

#include <set>

namespace slotscope {
namespace {

constexpr std::array<std::string_view, 3> kReachNames{"waiting", "up", "down"};
constexpr std::array<std::string_view, 3> kBasisNames{"measured", "estimated", "unavailable"};
constexpr std::array<std::string_view, 4> kUnitNames{"keys", "bytes", "bytes_per_sec", "commands_per_sec"};
constexpr std::array kRateFields{std::pair{"ops", &Rates::ops},
                                 std::pair{"reads", &Rates::reads},
                                 std::pair{"writes", &Rates::writes},
                                 std::pair{"errors", &Rates::errors},
                                 std::pair{"evictions", &Rates::evictions},
                                 std::pair{"migrations", &Rates::migrations}};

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
    QJsonObject json{{"hit_rate", toJson(rates.hitRate)},
                     {"cpu", toJson(rates.cpu)},
                     {"commands", namedRatesJson(rates.commands)},
                     {"error_codes", namedRatesJson(rates.errorCodes)}};
    for (const auto& [name, member] : kRateFields) {
        json[name] = rates.*member;
    }
    return json;
}

Rates readRates(const Field& field) {
    Rates rates{.hitRate = field["hit_rate"].figure(),
                .cpu = field["cpu"].figure(),
                .commands = readNamedRates(field["commands"]),
                .errorCodes = readNamedRates(field["error_codes"])};
    for (const auto& [name, member] : kRateFields) {
        rates.*member = field[name].number();
    }
    return rates;
}

class KeyNames {
public:
    explicit KeyNames(bool kept) : m_kept(kept) {}

    /// Percent-encoded, since a key is bytes.
    QString stored(const std::string& key) {
        if (m_kept || key.empty()) {
            return QByteArray::fromStdString(key).toPercentEncoding(":{}/@ ");
        }
        return QString("key-%1").arg(m_aliases.try_emplace(key, m_aliases.size() + 1).first->second);
    }

private:
    bool m_kept;
    std::map<std::string, std::size_t> m_aliases;
};

QJsonObject statusJson(const Node& node, const NodeStatus& status, KeyNames& keyNames) {
    const auto slowJson = [&](const SlowCommand& slow) {
        return QJsonObject{{"time", toJson(slow.time)},
                           {"seconds", toSeconds(slow.duration)},
                           {"command", toJson(slow.command)},
                           {"key", keyNames.stored(slow.key)}};
    };
    return {{"id", toJson(node.id)},
            {"reach", toJson(kReachNames[static_cast<int>(status.reach)])},
            {"problem", toJson(status.problem)},
            {"last_seen", status.lastSeen ? toJson(*status.lastSeen) : QJsonValue()},
            {"round_trip", status.roundTrip ? toSeconds(*status.roundTrip) : QJsonValue()},
            {"info", status.lastInfo ? toJson(status.lastInfo->text()) : QJsonValue()},
            {"rates", status.rates ? ratesJson(*status.rates) : QJsonValue()},
            {"slow_log", status.slowLog ? toJsonArray(*status.slowLog, slowJson) : QJsonValue()}};
}

NodeStatus readStatus(const Field& field) {
    NodeStatus status{field["reach"].choice<NodeStatus::Reach>(kReachNames), field["problem"].text()};
    if (!field["last_seen"].isNull()) {
        status.lastSeen = field["last_seen"].time();
    }
    if (!field["round_trip"].isNull()) {
        status.roundTrip = status.quickestRoundTrip = field["round_trip"].seconds();
    }
    if (!field["info"].isNull()) {
        status.lastInfo = std::make_shared<Info>(field["info"].rawText());
    }
    if (!field["rates"].isNull()) {
        status.rates = std::make_shared<Rates>(readRates(field["rates"]));
    }
    if (!field["slow_log"].isNull()) {
        std::vector<SlowCommand> log;
        for (const Field& item : field["slow_log"].items()) {
            log.push_back({item["time"].time(), item["seconds"].seconds(), item["command"].text(),
                           QByteArray::fromPercentEncoding(item["key"].text().c_str()).toStdString()});
        }
        status.slowLog = std::make_shared<std::vector<SlowCommand>>(std::move(log));
    }
    return status;
}

QJsonObject slotMetricJson(const SlotMetric& metric) {
    return {{"basis", toJson(kBasisNames[static_cast<int>(metric.basis())])},
            {"unit", toJson(unitName(metric.unit()))},
            {"note", toJson(metric.note())},
            {"values", slotValuesJson(metric)}};
}

SlotMetric readSlotMetric(const Field& field) {
    const auto basis = field["basis"].choice<SlotMetric::Basis>(kBasisNames);
    if (basis == SlotMetric::Basis::Unavailable) {
        return SlotMetric::unavailable(field["note"].text());
    }
    return {basis, field["unit"].choice<SlotMetric::Unit>(kUnitNames), field["values"].numbers(kSlotCount),
            field["note"].text()};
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

std::string_view unitName(SlotMetric::Unit unit) {
    return kUnitNames[static_cast<int>(unit)];
}

QJsonValue slotValuesJson(const SlotMetric& metric) {
    return metric.available()
               ? toJsonArray(SlotSet::all().list(), [&](Slot slot) { return toJson(metric.at(slot)); })
               : QJsonValue();
}

QJsonObject stateJson(const ClusterState& state, bool withKeyNames) {
    KeyNames keyNames(withKeyNames);
    Labels labels = *state.origin.labels;
    std::erase_if(labels, [&](const auto& label) { return state.topology->find(label.first) == nullptr; });
    const auto nodeStatusJson = [&](const Node& node) {
        return statusJson(node, state.statusOf(node.id), keyNames);
    };
    const auto shardNumberJson = [&](const Shard& shard) {
        return QJsonObject{{"number", shard.number}, {"primary", toJson(state.primaryOf(shard).id)}};
    };
    const auto dissentJson = [](const Dissent& dissent) {
        return QJsonObject{{"node", toJson(dissent.node)}, {"slots", toJson(dissent.slots.toString())}};
    };
    return {{"name", toJson(state.origin.name)},
            {"simulated", state.origin.simulatedData},
            {"time", toJson(state.time)},
            {"labels", labelsJson(labels)},
            {"cluster_nodes", toJson(formatNodes(state.nodes()))},
            {"nodes", toJsonArray(state.nodes(), nodeStatusJson)},
            {"shards", toJsonArray(state.shards, shardNumberJson)},
            {"dissent", toJsonArray(state.dissent, dissentJson)},
            {"move", state.move ? moveJson(*state.move) : QJsonValue()},
            {"huge_key_slots", toJson(state.slots.withHugeKeys.toString())},
            {"slot_keys", slotMetricJson(state.slots.keys)},
            {"slot_memory", slotMetricJson(state.slots.memory)},
            {"slot_traffic", slotMetricJson(state.slots.traffic)}};
}

ClusterState readState(const Field& field) {
    auto view = parseNodes(field["cluster_nodes"].rawText());
    field["cluster_nodes"].require(view.has_value(), view ? "" : "is unusable: " + view.error().message);
    ClusterState state{.origin = {Origin::Kind::Snapshot, field["name"].text(), field["simulated"].flag(),
                                  std::make_shared<Labels>(readLabels(field["labels"]))},
                       .time = field["time"].time(),
                       .topology = std::make_shared<Topology>(std::move(view->nodes)),
                       .slots = {readSlotMetric(field["slot_keys"]), readSlotMetric(field["slot_memory"]),
                                 readSlotMetric(field["slot_traffic"]), field["huge_key_slots"].slots()}};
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
