#pragma once

#include "monitor/recorder.h"
#include "tests/support/finding_text.h"
#include "tests/support/made_state.h"

namespace slotscope {

/// A healthy, evenly loaded cluster of three shards with all that the rules read, to plant causes in.
struct Patient : MadeState {
    static constexpr double kGiB = 1024 * kMiB;
    static constexpr TimePoint kStart{1'800'000'000s};

    explicit Patient(int primaries = 3) : MadeState(primaries) {
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            info[index].insert({{"maxmemory_policy", "noeviction"},
                                {"connected_clients", "10"},
                                {"maxclients", "10000"},
                                {"aof_enabled", "0"},
                                {"uptime_in_seconds", "1000000"}});
            set(index, "used_memory", kGiB);
            set(index, "maxmemory", 4 * kGiB);
            rates.push_back({.ops = 2000,
                             .reads = 1500,
                             .writes = 500,
                             .hitRate = 0.9,
                             .lookups = 1500,
                             .replicationBytes = kMiB});
            rates.back().reads = nodes[index].isPrimary() ? 1500 : 0;
            settings.push_back({{"save", ""}, {"cluster-node-timeout", "15000"}});
        }
        slowLogs.resize(nodes.size());
    }

    void set(std::size_t node, const std::string& field, double value) {
        info[node][field] = fmt::format("{:.0f}", value);
    }

    /// Fills a slot with that many equal keys under one tag.
    void tag(const std::string& name, int count, double bytes) {
        const Slot slot = keySlot("{" + name + "}");
        keys[slot] = count;
        memory[slot] = bytes;
        sample.slots[slot] = {
            double(count), bytes, {{"{" + name + "}:0", bytes / count}}, {{name, double(count), bytes}}};
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            if (nodes[index].slots.contains(slot)) {
                set(index, "used_memory", std::stod(info[index]["used_memory"]) + bytes);
            }
        }
    }

    ClusterState state() const {
        ClusterState made = build();
        made.time = time;
        made.move = move;
        made.dissent = dissent;
        made.slots = {{SlotMetric::Basis::Measured, SlotMetric::Unit::Keys, keys},
                      {SlotMetric::Basis::Measured, SlotMetric::Unit::Bytes, memory},
                      {SlotMetric::Basis::Measured, SlotMetric::Unit::BytesPerSecond, traffic},
                      {},
                      std::make_shared<KeySample>(sample)};
        for (std::size_t index = 0; index < rates.size(); ++index) {
            if (NodeStatus& status = made.statuses[made.topology->indexOf(nodes[index].id)]; status.up()) {
                status.lastSeen = time;
                status.rates = std::make_shared<Rates>(rates[index]);
                status.settings = std::make_shared<Settings>(settings[index]);
                status.slowLog = std::make_shared<std::vector<SlowCommand>>(slowLogs[index]);
            }
        }
        return made;
    }

    /// Lets time pass, with the first primary's memory at `memoryAt(second)`.
    void live(int seconds, const std::function<double(int)>& memoryAt) {
        for (int second = 0; second < seconds; second += 5) {
            time += 5s;
            set(0, "used_memory", memoryAt(second));
            recorder.record(std::make_shared<ClusterState>(state()));
        }
    }

    Diagnosis diagnosis() const { return diagnose(state(), recorder.timeline()); }
    std::string ruling(std::string_view code) const { return rulingOn(diagnosis(), code); }

    TimePoint time = kStart;
    std::vector<Rates> rates;
    std::vector<Settings> settings;
    std::vector<std::vector<SlowCommand>> slowLogs;
    std::vector<double> keys = std::vector<double>(kSlotCount, 1000);
    std::vector<double> memory = std::vector<double>(kSlotCount, 3 * kGiB / kSlotCount);
    std::vector<double> traffic = std::vector<double>(kSlotCount, 100);
    KeySample sample{.coverage = 1, .shortfall = {}, .coldShare = 0, .agedKeys = 4000};
    std::optional<MoveActivity> move;
    std::vector<Dissent> dissent;
    Recorder recorder;
};

} // namespace slotscope
