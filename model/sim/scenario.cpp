#include "sim/scenario.h"

#include "cluster/text.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>

namespace slotscope {
namespace {

std::string stringOf(const QJsonValue& json) {
    return json.toString().toStdString();
}

template <class Read>
auto listOf(const QJsonValue& json, Read read) {
    std::vector<decltype(read(json))> list;
    std::ranges::transform(json.toArray(), std::back_inserter(list), read);
    return list;
}

Scenario::Band readBand(const QJsonValue& json) {
    return {.slots = {json["first"].toInt(), json["last"].toInt()},
            .keys = json["keys"].toDouble(1),
            .traffic = json["traffic"].toDouble(1)};
}

Scenario::Tags readTags(const QJsonValue& json) {
    const QJsonValue peak = json["peak"];
    return {.name = stringOf(json["name"]),
            .count = json["count"].toInt(1),
            .keys = json["keys"].toInteger(),
            .keyBytes = json["keyBytes"].toInt(),
            .trafficShare = json["trafficShare"].toDouble(),
            .peak = {.trafficShare = peak["trafficShare"].toDouble(),
                     .every = fromSeconds(peak["everySeconds"].toDouble(300)),
                     .at = fromSeconds(peak["atSeconds"].toDouble()),
                     .lasts = fromSeconds(peak["lastsSeconds"].toDouble(60))}};
}

Scenario::Operation readOperation(const QJsonValue& json) {
    return {.name = stringOf(json["name"]),
            .share = json["share"].toDouble(),
            .microseconds = json["microseconds"].toDouble(),
            .requestBytes = json["requestBytes"].toDouble(),
            .replyBytes = json["replyBytes"].toDouble()};
}

Scenario readScenario(const QFileInfo& source) {
    QFile file(source.filePath());
    const QJsonValue json =
        QJsonDocument::fromJson(file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray()).object();
    const QJsonValue server = json["server"];
    const QJsonValue data = json["data"];
    const QJsonValue traffic = json["traffic"];
    const Product product = stringOf(server["product"]) == "valkey" ? Product::Valkey : Product::Redis;
    const auto readVersion = [&](const QJsonValue& text) {
        return ServerVersion::parse(product, stringOf(text));
    };
    return {.name = source.baseName().toStdString(),
            .title = stringOf(json["title"]),
            .summary = stringOf(json["summary"]),
            .lookFor = stringOf(json["lookFor"]),
            .version = readVersion(server["version"]),
            .olderVersions = listOf(server["olderVersions"], readVersion),
            .shards = json["shards"].toInt(),
            .replicasEach = json["replicasEach"].toInt(),
            .spareNodes = json["spareNodes"].toInt(),
            .nodesPerHost = json["nodesPerHost"].toInt(1),
            .slotStats = server["slotStats"].toBool(),
            .maxMemory = server["maxMemoryGiB"].toInteger() << 30,
            .evictionPolicy = server["policy"].toString("noeviction").toStdString(),
            .hostMemory = server["hostMemoryGiB"].toInteger() << 30,
            .data = {.prefix = stringOf(data["prefix"]),
                     .keys = data["keys"].toInteger(),
                     .keyBytes = data["keyBytes"].toInt(),
                     .bands = listOf(data["bands"], readBand),
                     .tags = listOf(data["tags"], readTags),
                     .type = data["type"].toString("hash").toStdString(),
                     .idleShare = data["idleShare"].toDouble()},
            .traffic = {.readsPerSecond = traffic["readsPerSecond"].toDouble(),
                        .writesPerSecond = traffic["writesPerSecond"].toDouble(),
                        .replicaReadShare = traffic["replicaReadShare"].toDouble(),
                        .burstEvery = fromSeconds(traffic["burstEverySeconds"].toDouble(60)),
                        .burstWriteShare = traffic["burstWriteShare"].toDouble(),
                        .reads = listOf(traffic["reads"], readOperation),
                        .writes = listOf(traffic["writes"], readOperation),
                        .hitRate = traffic["hitRate"].toDouble(),
                        .newKeyShare = traffic["newKeyShare"].toDouble(),
                        .crossSlotShare = traffic["crossSlotShare"].toDouble(),
                        .slowEvery = fromSeconds(traffic["slowEverySeconds"].toDouble()),
                        .slowTag = stringOf(traffic["slowTag"])}};
}

} // namespace

std::vector<Scenario> builtInScenarios() {
    std::vector<Scenario> scenarios;
    std::ranges::transform(QDir(":/scenarios").entryInfoList(QDir::Files, QDir::Name),
                           std::back_inserter(scenarios), readScenario);
    return scenarios;
}

Result<Scenario> loadScenario(std::string_view name) {
    std::vector<std::string> names;
    for (Scenario& scenario : builtInScenarios()) {
        if (scenario.name == name) {
            return std::move(scenario);
        }
        names.push_back(scenario.name);
    }
    return badInput("There is no scenario \"{}\": choose from {}.", printable(name), fmt::join(names, ", "));
}

} // namespace slotscope
