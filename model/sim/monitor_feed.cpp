#include "sim/monitor_feed.h"

#include "cluster/text.h"
#include "sim/load.h"

#include <algorithm>
#include <utility>

namespace slotscope::sim {
namespace {

std::string monitorLine(TimePoint time, const Address& client, const Command& command) {
    const std::int64_t microseconds = time.time_since_epoch().count();
    std::string line =
        fmt::format("{}.{:06} [0 {}]", microseconds / 1'000'000, microseconds % 1'000'000, client.toString());
    for (const std::string& argument : command) {
        std::string escaped;
        for (const char byte : argument) {
            escaped += byte == '"' || byte == '\\' ? "\\" : "";
            escaped += byte;
        }
        line.append(" \"").append(printable(escaped)).append("\"");
    }
    return line;
}

const Scenario::Operation& pickOperation(const std::vector<Scenario::Operation>& operations, double point) {
    const auto picked = std::ranges::find_if(
        operations, [&](const auto& operation) { return (point -= operation.share) < 0; });
    return picked == operations.end() ? operations.back() : *picked;
}

// One of the server's keys, the busy ones more often.
std::optional<Key> pickKey(const World& world, const Server& server, double rate, Noise noise) {
    const double now = world.workload.seconds(world.now());
    double point = noise.unit(2) * rate;
    for (const HotSpot& spot : world.workload.hotSpots()) {
        point -= spotWork(server, spot, now - 1, now).total();
        if (point < 0) {
            return spot.keys.at(noise.unit(1));
        }
    }
    return world.catalog.pick(server.load.slots, noise);
}

} // namespace

Command sampleCommand(const World& world, const Scenario::Operation& operation, Key key) {
    Command command{operation.name, world.catalog.name(key)};
    std::ranges::transform(command[0], command[0].begin(),
                           [](unsigned char c) { return static_cast<char>(std::toupper(c)); });
    // One argument stands for all the fields and values, and gives the request its size.
    const auto framing = std::ssize(command[0]) + std::ssize(command[1]) + 24;
    if (const auto rest = std::llround(operation.requestBytes) - framing; rest > 0) {
        command.emplace_back(rest, 'x');
    }
    return command;
}

Address sampleClient(Noise noise) {
    return {fmt::format("203.0.113.{}", 2 + noise.bits(0) % 8),
            static_cast<int>(40'000 + noise.bits(1) % 24)};
}

void showToMonitors(const World& world, const Server& server, const Session& sender, const Command& command) {
    for (const auto& entry : server.sessions) {
        if (const auto session = entry.lock(); session && session->monitoring) {
            session->monitored.push_back(monitorLine(world.now(), sender.peer, command));
        }
    }
}

Replies monitorFeed(const World& world, const Server& server, Session& session, Duration interval) {
    Replies lines;
    for (std::string& line : std::exchange(session.monitored, {})) {
        lines.push_back(Reply::status(std::move(line)));
    }
    if (!session.monitoring) {
        return lines;
    }
    const Noise moment = server.noise[world.now().time_since_epoch().count()];
    const Work rate = currentRate(world, server);
    const auto count = static_cast<int>(rate.total() * toSeconds(interval) + moment.unit(0));
    const Scenario::Traffic& traffic = world.scenario.traffic;
    for (int index = 0; index < count; ++index) {
        const Noise noise = moment[index];
        const auto& operations = noise.unit(0) * rate.total() < rate.reads ? traffic.reads : traffic.writes;
        if (const auto key = pickKey(world, server, rate.total(), noise[0])) {
            const Command command = sampleCommand(world, pickOperation(operations, noise.unit(1)), *key);
            lines.push_back(Reply::status(monitorLine(world.now() - interval + interval * index / count,
                                                      sampleClient(noise[1]), command)));
        }
    }
    return lines;
}

} // namespace slotscope::sim
