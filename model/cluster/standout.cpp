#include "cluster/standout.h"

#include "cluster/figures.h"
#include "cluster/node_summary.h"
#include "cluster/units.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace slotscope {
namespace {

constexpr double kStandoutRatio = 1.5;
constexpr double kStandoutFill = 0.9;
/// Below these, a multiple of the median is noise.
constexpr double kStandoutOps = 100;
constexpr double kStandoutBytes = 16 << 20;
/// Above any rank by ratio.
constexpr double kFaultRank = 1e6;

/// Of the shards that own slots; the lower one of two.
double medianOfShards(const std::vector<Figures>& all, Figure Figures::*member) {
    std::vector<double> known;
    for (const Figures& figures : all) {
        if (const Figure& figure = figures.*member; figure && figures.slots > 0) {
            known.push_back(*figure);
        }
    }
    std::ranges::sort(known);
    return known.empty() ? 0 : known[(known.size() - 1) / 2];
}

Standout faultOfShard(const ClusterState& state, const Shard& shard, const Figures& figures) {
    const auto fault = [](Standout::Kind kind, std::string text) {
        return Standout{kind, std::move(text), kFaultRank * static_cast<int>(kind)};
    };
    if (const Remark reach = reachOf(state, state.primaryOf(shard)); reach.trouble) {
        return fault(Standout::Kind::PrimaryTrouble, "Primary: " + reach.text);
    }
    for (const int index : shard.replicas) {
        const Node& replica = state.nodes()[index];
        if (const Remark reach = reachOf(state, replica); reach.trouble) {
            return fault(Standout::Kind::ReplicaTrouble, "Replica: " + reach.text);
        }
        if (const ReplicaLink link = replicaLink(state, replica);
            link.state == ReplicaLink::State::Disconnected) {
            return fault(Standout::Kind::ReplicaTrouble, "Replica: " + link.toString());
        }
    }
    if (figures.memory && figures.maxMemory && *figures.memory >= kStandoutFill * *figures.maxMemory) {
        return fault(Standout::Kind::NearlyFull,
                     formatPercent(*figures.memory / *figures.maxMemory) + " full");
    }
    return {};
}

} // namespace

std::vector<Standout> findStandouts(const ClusterState& state) {
    std::vector<Figures> all;
    all.reserve(state.shards.size());
    for (const Shard& shard : state.shards) {
        all.push_back(shardFigures(state, shard));
    }
    const double usualOps = medianOfShards(all, &Figures::ops);
    const double usualMemory = medianOfShards(all, &Figures::memory);
    const auto ratio = [](Figure figure, double usual, double floor) {
        return figure && usual > 0 && *figure >= floor ? *figure / usual : 0;
    };
    std::vector<Standout> standouts;
    for (const Shard& shard : state.shards) {
        const Figures& figures = all[standouts.size()];
        Standout& standout = standouts.emplace_back(faultOfShard(state, shard, figures));
        const double busy = ratio(figures.ops, usualOps, kStandoutOps);
        const double large = ratio(figures.memory, usualMemory, kStandoutBytes);
        if (const double most = std::max(busy, large);
            standout.kind == Standout::Kind::None && most >= kStandoutRatio) {
            standout = {busy > large ? Standout::Kind::Busy : Standout::Kind::Large,
                        fmt::format("{:.1f}× median {}", most, busy > large ? "load" : "memory"),
                        std::min(std::floor(most * 2), kFaultRank)};
        }
    }
    return standouts;
}

std::string summarise(const std::vector<Standout>& standouts) {
    constexpr std::array kWords{
        "", "large", "busy", "nearly full", "with a replica in trouble", "with the primary in trouble"};
    std::vector<std::string> parts;
    std::ptrdiff_t total = 0;
    for (std::size_t kind = kWords.size() - 1; kind > 0; --kind) {
        if (const auto count =
                std::ranges::count(standouts, static_cast<Standout::Kind>(kind), &Standout::kind);
            count > 0) {
            parts.push_back(fmt::format("{} {}", count, kWords.at(kind)));
            total += count;
        }
    }
    return total == 0 ? fmt::format("None of {} stands out", standouts.size())
                      : fmt::format("{} of {} stand{} out: {}", total, standouts.size(),
                                    total == 1 ? "s" : "", fmt::join(parts, ", "));
}

} // namespace slotscope
