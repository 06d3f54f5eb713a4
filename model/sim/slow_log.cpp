#include "sim/slow_log.h"

#include "sim/monitor_feed.h"

namespace slotscope::sim {
namespace {

constexpr std::size_t kSlowLogLength = 128;
constexpr std::int64_t kPeriodsLookedBack = 6;
constexpr double kReadSecondsPerByte = 3e-9;

std::optional<SlowLog::Entry> slowCall(const World& world, const Server& server, TimePoint time,
                                       Noise noise) {
    const auto& dearest =
        *std::ranges::max_element(world.scenario.traffic.reads, {}, &Scenario::Operation::microseconds);
    SlowLog::Entry entry{.time = time, .client = sampleClient(noise[1])};
    std::optional<Key> key;
    if (world.scenario.traffic.slowTag.empty()) {
        key = world.catalog.pick(server.load.slots, noise[0]);
        entry.took = SlowLog::kThreshold + fromSeconds(0.014 * std::pow(noise.unit(0), 2));
    } else {
        auto own = world.slowKeys;
        std::erase_if(own, [&](const auto* keys) {
            return !server.load.slots.contains(keys->slot) || !server.keys().contains(keys->at(0));
        });
        if (!own.empty()) {
            key = own[noise.bits(1) % own.size()]->at(noise.unit(2));
            entry.took = fromSeconds(static_cast<double>(world.catalog.bytes(*key)) * kReadSecondsPerByte *
                                     (1 + 0.2 * noise.around(0)));
        }
    }
    if (!key) {
        return std::nullopt;
    }
    entry.words = sampleCommand(world, dearest, *key);
    entry.words.resize(2);
    return entry;
}

} // namespace

void catchUpSlowCalls(const World& world, Server& server) {
    const Scenario::Traffic& traffic = world.scenario.traffic;
    if (traffic.slowEvery <= Duration::zero() || traffic.reads.empty()) {
        return;
    }
    std::int64_t& period = server.slowLog.nextPeriod;
    period = std::max(period, (world.now() - server.startedAt) / traffic.slowEvery - kPeriodsLookedBack);
    for (;; ++period) {
        const TimePoint time = server.startedAt + traffic.slowEvery * period +
                               fromSeconds(toSeconds(traffic.slowEvery) * server.noise[3].unit(period));
        if (time > world.now()) {
            return;
        }
        const bool reading = world.workload.running() && server.load.part.reads > 0;
        if (auto entry = reading ? slowCall(world, server, time, server.noise[4][period]) : std::nullopt) {
            server.busyUntil = std::max(server.busyUntil, time + entry->took);
            logIfSlow(server, *std::move(entry));
        }
    }
}

void logIfSlow(Server& server, SlowLog::Entry entry) {
    if (entry.took >= SlowLog::kThreshold) {
        auto& entries = server.slowLog.entries;
        entry.id = entries.empty() ? 0 : entries.front().id + 1;
        entries.push_front(std::move(entry));
        entries.resize(std::min(entries.size(), kSlowLogLength));
    }
}

} // namespace slotscope::sim
