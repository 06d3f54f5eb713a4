#include "cluster/figures.h"
#include "cluster/health.h"
#include "link/loop_clock.h"
#include "monitor/monitor.h"
#include "plan/failover_planner.h"
#include "plan/move_planner.h"
#include "tests/model/link/meddler.h"
#include "tests/support/suite.h"

namespace slotscope {

using namespace std::string_literals;

class SleepTest : public QObject {
    Q_OBJECT

    /// Virtual time that can also pass with no timer running.
    struct Laptop : Clock, IoLoop {
        TimePoint now() const override { return time; }
        Clock& clock() override { return *this; }
        void await(const std::function<void(Done)>& start) override {
            bool finished = false;
            start([&] { finished = true; });
            while (!finished) {
                time = std::max(time, nextDue().value());
                runNext();
            }
        }
        void stayAwake(Duration duration) {
            Timer end;
            await([&](const Done& done) { end = after(duration, done); });
        }

        TimePoint time{std::chrono::seconds(1'800'000'000)};
    };

    struct Desk {

        ClusterState state() const {
            Courier courier(network, Access::ReadOnly);
            return Inspector(courier).look().value();
        }

        Laptop laptop;
        Simulator simulator{laptop, smallScenario()};
        Meddler meddler{simulator};
        Network network{laptop, meddler, simulator.addresses(), {}, {Origin::Kind::Simulated, "test", true}};
    };

private Q_SLOTS:
    void theClockFollowsTheSystemButNeverGoesBack() {
        Duration step{};
        const auto system = [&] {
            return std::chrono::floor<Duration>(std::chrono::system_clock::now()) + step;
        };
        const LoopClock clock({}, system);
        step = 8h;
        const TimePoint earliest = system();
        const TimePoint woke = clock.now();
        QVERIFY(woke >= earliest && woke <= system());

        step -= 300ms;
        QVERIFY(clock.now() >= woke);
        QTRY_VERIFY_WITH_TIMEOUT(-(system() - clock.now()) < 280ms, 60'000);
    }

    void aPausedSimulationKeepsItsOwnTime() {
        TimePoint system{std::chrono::seconds(1'800'000'000)};
        LoopClock clock({}, [&] { return system; });
        clock.setSpeed(0);
        const TimePoint paused = clock.now();
        system += 8h;
        QCOMPARE(clock.now(), paused);
    }

    void aSleepIsAGapAndNoNodeGoesDown_data() {
        QTest::addColumn<int>("seconds");
        QTest::addColumn<bool>("midPoll");
        QTest::newRow("a moment") << 4 << false;
        QTest::newRow("a moment, in a poll") << 4 << true;
        QTest::newRow("minutes") << 600 << false;
        QTest::newRow("minutes, in a poll") << 600 << true;
    }
    void aSleepIsAGapAndNoNodeGoesDown() {
        QFETCH(const int, seconds);
        QFETCH(const bool, midPoll);
        Desk desk;
        desk.simulator.setLatency(20ms);
        Observation seen;
        std::optional<Duration> slowest;
        const Monitor monitor(desk.network, [&](Observation observation) {
            seen = std::move(observation);
            slowest = std::max(slowest, slowestReply(*seen.state));
        });
        desk.laptop.stayAwake(midPoll ? 5005ms : 5500ms);
        const TimePoint asleep = desk.laptop.time;
        desk.laptop.time += std::chrono::seconds(seconds);
        const TimePoint awake = desk.laptop.time;
        desk.laptop.stayAwake(4s);

        QCOMPARE(assessHealth(*seen.state).summary(), "Healthy"s);
        QCOMPARE(std::ranges::count(seen.timeline.events(), Event::Kind::NodeDown, &Event::kind), 0);
        QVERIFY(slowest < 100ms);
        for (const Metric metric : {Metric::Ops, Metric::Keys}) {
            const auto samples = seen.timeline.series(SeriesKey::cluster(metric));
            const auto first = std::ranges::upper_bound(samples, asleep, {}, &Sample::time);
            QVERIFY(first->time >= awake && !samples.back().gap());
            QVERIFY(metric != Metric::Ops || first->gap());
            // Older frames are thinned, and a chart breaks its line at so long a step.
            QVERIFY(seconds > 30 || first[-1].gap());
        }
    }

    void afterASleepOnlyALastingSilenceCounts() {
        Desk desk;
        Observation seen;
        const Monitor monitor(desk.network, [&](Observation observation) { seen = std::move(observation); });
        desk.laptop.stayAwake(2500ms);
        desk.laptop.time += 1min;
        const Address slow = desk.network.seeds[3];
        const Address dead = desk.network.seeds[4];
        desk.simulator.freeze(slow);
        desk.simulator.kill(dead);
        desk.laptop.stayAwake(8s);
        QCOMPARE(assessHealth(*seen.state).summary(), "2 nodes without figures"s);
        desk.simulator.restore(slow);
        desk.laptop.stayAwake(4s);
        QCOMPARE(assessHealth(*seen.state).summary(), "1 node down"s);
        const auto& events = seen.timeline.events();
        QCOMPARE(std::ranges::count(events, Event::Kind::NodeDown, &Event::kind), 1);
        VERIFY_CONTAINS(std::ranges::find(events, Event::Kind::NodeDown, &Event::kind)->text,
                        dead.toString());
    }

    void aPlanChangesNothingAfterASleepAndCanBeFinished() {
        for (const char* during : {"CLIENT LIST", "CLUSTER SETSLOT", "MIGRATE", "INFO"}) {
            Desk desk;
            const ClusterState before = desk.state();
            const Shard& shard = before.shards[1];
            Plan plan = planFailover(before, before.nodes()[shard.replicas[0]].id).value();
            const Plan move = planMove(before, {0, 499}, before.primaryOf(before.shards[2]).id).value();
            plan.steps.insert(plan.steps.end(), move.steps.begin(), move.steps.end());
            std::size_t sentBefore = 0;
            desk.meddler.onReply = [&](const Meddler::Sent& sent, Reply& reply) {
                // For INFO, the moment is a look at the old primary just before it steps down.
                const bool moment =
                    sent.command[0] != "INFO" || (sent.command == Command{"INFO", "replication"} &&
                                                  Info(reply.text).field("role") == "slave");
                if (sentBefore == 0 && commandName(sent.command) == during && !reply.isError() && moment) {
                    reply.text = sent.command[0] == "INFO" ? "role:master" : reply.text;
                    sentBefore = desk.meddler.sent.size();
                    desk.laptop.time += 12s;
                }
            };
            const Controls controls;
            const Outcome stopped = applyPlan(desk.network, plan, {}, controls, {});
            VERIFY_CONTAINS(stopped.message, "asleep or stopped for 1");
            QVERIFY(std::ranges::all_of(std::span(desk.meddler.sent).subspan(sentBefore), isReadOnly,
                                        &Meddler::Sent::command));
            QCOMPARE(failureOf(applyPlan(desk.network, plan, {}, controls, {})), ""s);
            QCOMPARE(desk.simulator.lostKeys(), 0);
        }
    }
};

SLOTSCOPE_SUITE(SleepTest)

} // namespace slotscope

#include "sleep_test.moc"
