#include "plan/preview.h"
#include "plan/rebalance_planner.h"
#include "tests/bench/bench.h"
#include "tests/bench/slow_link.h"
#include "tests/support/cli_run.h"
#include "tests/support/made_state.h"
#include "tests/support/waiting.h"

#include <random>
#include <thread>

namespace slotscope {
namespace {

using SteadyClock = std::chrono::steady_clock;

// In the first primary's slots, and not among those that move.
constexpr auto kStayingKey = "{b}stays";

double secondsSince(SteadyClock::time_point start) {
    return std::chrono::duration<double>(SteadyClock::now() - start).count();
}

/// Moves the first slots from the first primary to the second, with either tool, and back again untimed.
struct Race {
    LiveCluster& cluster;
    int slots = 2000;
    std::string target = cluster.target();
    Scratch scratch;

    double slotscopeTo(int primary) {
        const std::string plan = scratch.path("plan.json");
        return timeCli({"plan", "move", target, "--slots", fmt::format("0-{}", slots - 1), "--to",
                        cluster[primary].id(), "-o", plan}) +
               timeCli({"apply", target, plan, "--yes"});
    }

    double redisCli(int pipeline) {
        return timeProgram(cluster.build().cli,
                           {"--cluster", "reshard", target, "--cluster-from", cluster[0].id(), "--cluster-to",
                            cluster[1].id(), "--cluster-slots", std::to_string(slots), "--cluster-pipeline",
                            std::to_string(pipeline), "--cluster-yes"});
    }

    double timed(const std::function<double()>& move) {
        cluster.waitUntilSettled();
        const double seconds = move();
        cluster.waitUntilSettled();
        slotscopeTo(0);
        return seconds;
    }

    void compare(double overDefault, double overTuned, int rounds = 1) {
        // In turns, so that a snapshot or a noisy neighbour does not fall on one tool alone.
        std::array<std::vector<double>, 3> seconds;
        for (int round = 0; round < rounds; ++round) {
            seconds[0].push_back(timed([this] { return slotscopeTo(1); }));
            seconds[1].push_back(timed([this] { return redisCli(10); }));
            seconds[2].push_back(timed([this] { return redisCli(1000); }));
        }
        const double own = median(seconds[0]);
        const double byDefault = median(seconds[1]);
        const double tuned = median(seconds[2]);
        report("Slotscope, redis-cli, redis-cli tuned",
               fmt::format("{:.2f} s, {:.2f} s, {:.2f} s", own, byDefault, tuned));
        reportAtLeast("against redis-cli", byDefault / own, overDefault);
        reportAtLeast("against redis-cli tuned", tuned / own, overTuned);
    }
};

/// A client of the source that asks once a millisecond.
double clientP99Ms(Race& race) {
    std::vector<double> waits;
    race.cluster.waitUntilSettled();
    {
        const std::jthread client([&, address = race.cluster[0].address()](const std::stop_token& stop) {
            for (Client reader(address); !stop.stop_requested(); std::this_thread::sleep_for(1ms)) {
                const auto start = SteadyClock::now();
                reader.call({"GET", kStayingKey});
                waits.push_back(secondsSince(start) * 1000);
            }
        });
        race.slotscopeTo(1);
    }
    race.slotscopeTo(0);
    std::ranges::sort(waits);
    return waits.at(waits.size() * 99 / 100);
}

void onLoopback(const QString& server, double overDefault, double overTuned) {
    const ServerBuild build = ServerBuild::named(server);
    if (build.server.isEmpty()) {
        report("skipped", "this server needs micromamba");
        return;
    }
    LiveCluster cluster(build);
    cluster.fill(1'000'000);
    Race race{cluster};
    race.compare(overDefault, overTuned, server == "redis-7.0" ? 5 : 1);
    if (server == "redis-7.0") {
        reportAtMost("a client of the source, p99", clientP99Ms(race), 10, " ms");
    }
}

void overSlowLink() {
    LiveCluster cluster(ServerBuild::debian());
    cluster.fill(1'000'000);
    const SlowLink link(cluster);
    Race{cluster, 100, link.target()}.compare(40, 16);
}

void fillMixed(LiveCluster& cluster) {
    std::minstd_rand random(1);
    const std::array<Command, 4> makers{{{"HSET"}, {"RPUSH"}, {"SADD"}, {"ZADD"}}};
    for (int batch = 0; batch < 40; ++batch) {
        Pipeline commands;
        for (int index = 0; index < 2500; ++index) {
            Command& command = commands.emplace_back(makers[index % 4]);
            command.push_back(fmt::format("mixed:{}:{}", batch, index));
            for (auto pairs = 1 + random() % (index % 97 == 0 ? 1500 : 12); pairs > 0; --pairs) {
                command.insert(command.end(), {std::to_string(random()), fmt::format("member-{}", random())});
            }
        }
        cluster.route(commands);
    }
    cluster.fill(200'000);
}

void onOtherData(const std::function<void(LiveCluster&)>& fill) {
    LiveCluster cluster(ServerBuild::debian());
    fill(cluster);
    Race race{cluster};
    // Keys that have moved once lie close together in memory, which would favour whichever tool came second.
    race.timed([&] { return race.slotscopeTo(1); });
    race.compare(1, 1);
    report("a client of the source, p99", fmt::format("{:.1f} ms", clientP99Ms(race)));
}

void onBusySource() {
    LiveCluster cluster(ServerBuild::debian());
    cluster.fill(1'000'000);
    cluster.waitUntilSettled();
    QProcess load;
    load.setStandardOutputFile(QProcess::nullDevice());
    load.start("redis-benchmark", {"-p", QString::number(cluster[0].address().port), "-c", "50", "-n",
                                   "2000000000", "-q", "GET", kStayingKey});
    const auto served = [&] {
        return Info::Field{{}, cluster[0].infoField("cmdstat_get")}.part("calls").value_or(0);
    };
    const auto throughputDuring = [&](const std::function<void()>& work) {
        const double before = served();
        const auto start = SteadyClock::now();
        work();
        return (served() - before) / secondsSince(start);
    };
    const auto alone = [&] { return throughputDuring([] { std::this_thread::sleep_for(4s); }); };
    waitUntil("the load is on", [&] { return served() > 50'000; });
    double seconds = 0;
    const double before = alone();
    const double during = throughputDuring([&] { seconds = Race{cluster}.slotscopeTo(1); });
    const double usual = (before + alone()) / 2;
    load.kill();
    load.waitForFinished();
    report("clients alone, during the move; its time",
           fmt::format("{}, {}; {:.1f} s", formatRate(usual), formatRate(during), seconds));
    reportAtLeast("throughput that clients keep", 100 * during / usual, 80, "%");
}

void planManyShards() {
    MadeState made(500);
    std::mt19937 random(1);
    std::vector<double> bytes(kSlotCount);
    std::ranges::generate(
        bytes, [&, spread = std::lognormal_distribution(16.0, 0.8)]() mutable { return spread(random); });
    made.slots.memory = {SlotMetric::Basis::Measured, SlotMetric::Unit::Bytes, bytes};
    const ClusterState state = made.build();
    const auto start = SteadyClock::now();
    const Plan plan = planRebalance(state, BalanceBy::Memory).value();
    const Preview preview = previewPlan(plan, state);
    reportAtMost("planning and previewing", secondsSince(start), 1, " s");
    double fullest = 0;
    for (const Node& node : preview.after->nodes()) {
        fullest = std::max(fullest, *state.slots.memory.sum(node.slots));
    }
    reportAtMost("fullest shard over the mean", fullest * 500 / *state.slots.memory.sum(SlotSet::all()), 1.05,
                 "×");
}

} // namespace

Benchmarks reshardBenchmarks() {
    return {
        {"reshard redis-7.0 on loopback", [] { onLoopback("redis-7.0", 2.5, 1.4); }},
        {"reshard 100 slots at a 20 ms round trip", overSlowLink},
        {"reshard redis-8.8", [] { onLoopback("redis-8.8", 10, 1); }},
        {"reshard valkey-9.1", [] { onLoopback("valkey-9.1", 10, 1); }},
        {"reshard 10 KB values",
         [] { onOtherData([](LiveCluster& cluster) { cluster.fill(100'000, 10'000); }); }},
        {"reshard mixed types", [] { onOtherData(fillMixed); }},
        {"reshard ten million keys",
         [] { onOtherData([](LiveCluster& cluster) { cluster.fill(10'000'000); }); }},
        {"reshard a busy source", onBusySource},
        {"rebalance 500 shards", planManyShards},
    };
}

} // namespace slotscope
