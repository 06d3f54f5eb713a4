#include "sim/workload.h"
#include "tests/model/sim/sandbox.h"
#include "tests/support/suite.h"

namespace slotscope {

class SimWorkloadTest : public QObject {
    Q_OBJECT

    static double calls(Probe& node, std::initializer_list<const char*> commands) {
        const Info info = node.info();
        double sum = 0;
        for (const std::string command : commands) {
            sum += Info::Field{command, info.field("cmdstat_" + command)}.part("calls").value_or(0);
        }
        return sum;
    }
    static double reads(Probe& node) { return calls(node, {"hmget", "hget", "hgetall"}); }
    static double writes(Probe& node) { return calls(node, {"hset", "hincrby"}); }

    /// Each node's count over the coming `span`.
    static std::vector<double> during(Sandbox& cluster, Duration span, double (*count)(Probe&)) {
        std::vector<double> counts;
        std::ranges::transform(cluster.nodes, std::back_inserter(counts), count);
        cluster.advance(span);
        std::ranges::transform(cluster.nodes, counts, counts.begin(),
                               [&](Probe& node, double before) { return count(node) - before; });
        return counts;
    }

    static bool near(double value, double expected, double tolerance) {
        return std::abs(value / expected - 1) < tolerance;
    }

    static std::int64_t slotBytesOut(Probe& node, Slot slot) {
        const std::string number = std::to_string(slot);
        return node.call({"CLUSTER", "SLOT-STATS", "SLOTSRANGE", number, number})[0][1]
            .field("network-bytes-out")
            .integer;
    }

private Q_SLOTS:
    void everyScenarioStartsHealthy() {
        const std::vector<Scenario> scenarios = builtInScenarios();
        QVERIFY(!scenarios.empty());
        for (const Scenario& scenario : scenarios) {
            QVERIFY(!scenario.title.empty() && !scenario.summary.empty() && !scenario.lookFor.empty());
            Sandbox cluster(scenario);
            VERIFY_CONTAINS(cluster[0].call({"CLUSTER", "INFO"}).text, "cluster_state:ok");
        }
    }

    void anUnknownScenarioListsTheKnownOnes() {
        const auto scenario = loadScenario("../nope");
        VERIFY_CONTAINS(errorOf(scenario), "feature-store");
        QCOMPARE(scenario.error().kind, Error::Kind::BadInput);
    }

    void hasTheScenariosRatesWithReadsMostlyOnReplicas() {
        Sandbox cluster;
        const auto read = during(cluster, 1h, reads);
        const auto written = during(cluster, 1h, writes);
        QVERIFY(near(read[0] + read[1] + read[2], 60'000 * 3600, 0.05));
        QVERIFY(near(read[3] + read[4] + read[5], 240'000 * 3600, 0.05));
        QVERIFY(near(written[0] + written[1] + written[2], 10'000 * 3600, 0.05));
        QVERIFY(near(written[3], written[0], 1e-4));
    }

    void writesComeInSeveralBurstsEveryFiveMinutes() {
        Sandbox cluster;
        int bursts = 0;
        bool inBurst = false;
        for (int second = 0; second < 300; ++second) {
            const double rate = during(cluster, 1s, writes)[0];
            bursts += !inBurst && rate > 6000 ? 1 : 0;
            inBurst = rate > (inBurst ? 3000 : 6000);
        }
        QVERIFY2(bursts >= 4 && bursts <= 6, std::to_string(bursts).c_str());
    }

    void oneShardIsWorthAReshard() {
        Sandbox cluster;
        const auto memory = [&](int node) { return *cluster[node].info().usedMemory(); };
        QVERIFY(near(3 * memory(1) / (memory(0) + memory(1) + memory(2)), 1.4, 0.05));
    }

    void demandNeverFalls() {
        QVERIFY(rc::check(
            [traffic = Sandbox::featureStore().traffic](std::uint64_t seed, std::uint32_t milliseconds) {
                const sim::Workload workload(traffic, sim::Noise(seed), {}, {});
                const auto demand = [&](double later) {
                    return workload.demand(milliseconds / 1e3 + later, sim::Noise(~seed));
                };
                const sim::Work step = demand(0.01) - demand(0);
                RC_ASSERT(step.reads > 0 && step.writes > 0);
            }));
    }

    void trafficFollowsASlotThatMoves() {
        Sandbox cluster;
        const Slot hot = keySlot("model:ranker-v7");
        const int source = hot * 3 / kSlotCount;
        const int target = (source + 1) % 3;
        const auto before = during(cluster, 1h, writes);
        cluster.move(hot, source, target);
        QVERIFY(slotBytesOut(cluster[target], hot) < 10'000);
        const auto after = during(cluster, 1h, writes);
        QVERIFY(near(after[target] - before[target], 450 * 3600, 0.2));
        QVERIFY(near(before[source] - after[source], 450 * 3600, 0.2));
        QVERIFY(slotBytesOut(cluster[target], hot) > 1'000'000'000);
    }

    void readsFollowTheRoles() {
        Sandbox cluster;
        cluster[3].call({"CLUSTER", "FAILOVER"});
        cluster.advance(1s);
        const auto read = during(cluster, 10min, reads);
        QVERIFY(near(read[0] / read[3], 4, 0.05));
    }

    void slotStatisticsAddUpToTheNodes() {
        Sandbox cluster;
        cluster[4].call({"CONFIG", "RESETSTAT"});
        cluster.advance(1min);
        const double total = *cluster[4].info().number("total_net_output_bytes");
        double sum = 0;
        for (const Reply& slot :
             cluster[4].call({"CLUSTER", "SLOT-STATS", "SLOTSRANGE", "0", "16383"}).elements) {
            sum += static_cast<double>(slot[1].field("network-bytes-out").integer);
        }
        QVERIFY(near(sum, total, 0.001));
    }

    void canBePaused() {
        Sandbox cluster;
        cluster.simulator.setWorkloadRunning(false);
        QCOMPARE(during(cluster, 1min, reads)[3], 0);
        cluster.simulator.setWorkloadRunning(true);
        QVERIFY(near(during(cluster, 1s, reads)[3], 65'000, 0.5));
    }

    void leavesSlowLogEntries() {
        Sandbox cluster;
        const Reply log = cluster[0].call({"SLOWLOG", "GET", "3"});
        QCOMPARE(log.elements.size(), 3U);
        QVERIFY(log[0][0].integer > log[1][0].integer && log[0][2].integer >= 10'000);
        QVERIFY(log[0][1].integer <= cluster.loop.clock().now().time_since_epoch() / 1s);
        QVERIFY(cluster[0].call({"MEMORY", "USAGE", log[0][3][1].text}).isInteger());
    }

    void monitorShowsTheNodesOwnTraffic() {
        Sandbox cluster;
        const double rate = *cluster[0].info().number("instantaneous_ops_per_sec");
        std::vector<std::string> lines;
        cluster.loop.await([&](const Done& done) {
            cluster[0].connection().stream(
                {"MONITOR"}, {1s, 100'000'000}, [&](const Reply& line) { lines.push_back(line.text); },
                [done](const Result<>&) { done(); });
        });
        QVERIFY(near(static_cast<double>(lines.size()), rate, 0.2));
        for (const std::string& line : std::span(lines).subspan(1)) {
            QVERIFY2(keySlot(QString::fromStdString(line).section('"', 3, 3).toStdString()) <= 5460,
                     line.c_str());
        }
    }

    void theSeedFixesTheRun() {
        const auto run = [](std::uint64_t seed) {
            Sandbox cluster(Sandbox::featureStore(), seed);
            cluster.simulator.kill(cluster[0].address());
            cluster.advance(1min);
            return cluster[3].info().text() + cluster[3].call({"CLUSTER", "NODES"}).text;
        };
        QCOMPARE(run(7), run(7));
        QVERIFY(run(7) != run(8));
    }
};

SLOTSCOPE_SUITE(SimWorkloadTest)

} // namespace slotscope

#include "sim_workload_test.moc"
