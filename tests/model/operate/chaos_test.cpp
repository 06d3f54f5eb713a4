#include "cluster/figures.h"
#include "tests/support/random_plan.h"
#include "tests/support/suite.h"
#include "tests/support/virtual_cluster.h"

namespace slotscope {

using namespace std::string_literals;

class ChaosTest : public QObject {
    Q_OBJECT

    struct Crash {};

    /// One seed's cluster, plan and faults.
    struct Trial {
        explicit Trial(unsigned seed) : random(seed), cluster(randomScenario(random), seed) {
            cluster.simulator.setLatency(Duration(50 << pick(6)));
        }

        static Scenario randomScenario(std::mt19937& random) {
            const std::array<ServerVersion, 3> versions{
                {{Product::Redis, {7, 0, 15}}, {Product::Redis, {8, 8, 0}}, {Product::Valkey, {9, 1, 0}}}};
            Scenario scenario = smallScenario(versions.at(random() % 3));
            scenario.shards = 3 + static_cast<int>(random() % 3);
            scenario.nodeTimeout = 3s;
            scenario.traffic.newKeyShare = 0;
            return scenario;
        }

        int pick(int count) { return static_cast<int>(random() % count); }

        void strike(const NodeRef& node, int fault) {
            Simulator& simulator = cluster.simulator;
            const std::array kinds{Drill::Kind::KillNode, Drill::Kind::DropPackets, Drill::Kind::Partition};
            if (fault < 3) {
                story += fmt::format("{} {}; ", typeOf(kinds.at(fault)).title, node.name());
                std::ignore = simulator.start({kinds.at(fault), {node.address}});
                timers.push_back(cluster.loop.clock().after(Duration(1000 << pick(14)),
                                                            [&simulator] { simulator.heal(); }));
            } else {
                // Another operator's. A primary refuses it.
                story += fmt::format("CLUSTER FAILOVER on {}; ", node.name());
                rivals.push_back(simulator.open(node.address));
                rivals.back()->send({{"CLUSTER", "FAILOVER"}}, 1s, [](const Result<Replies>&) {});
            }
        }

        /// Whether it ended as done.
        bool attempt(const Plan& plan, bool withFaults) {
            ++attempts;
            const auto someTime = [this] { return Duration(random() % (2000 << pick(9))); };
            Timer crash;
            if (withFaults && pick(3) > 0) {
                timers.push_back(cluster.loop.clock().after(
                    someTime(),
                    [this, fault = pick(5), node = members.at(pick(static_cast<int>(members.size())))] {
                        strike(node, fault);
                    }));
            }
            if (withFaults && pick(2) == 0) {
                crash = cluster.loop.clock().after(someTime(), [] { throw Crash(); });
            }
            ApplyOptions options;
            options.method = pick(2) == 0 ? ApplyOptions::Method::Classic : ApplyOptions::Method::Auto;
            try {
                const Outcome outcome = cluster.apply(plan, {}, options);
                story += outcome.message + " ";
                return outcome.kind == Outcome::Kind::Done;
            } catch (const Crash&) {
                story += "The applier crashed. ";
                return false;
            }
        }

        /// The rule that was broken, if any.
        std::string run() {
            const ClusterState before = cluster.state({.slots = {}});
            members.assign(before.nodes().begin(), before.nodes().end());
            const Plan plan = randomPlan(*before.topology, random, 1U << pick(6));
            const SlotMetric keys = cluster.state({.slots = plan.slots()}).slots.keys;
            const int faultyAttempts = pick(3);
            while (!attempt(plan, attempts < faultyAttempts)) {
                if (attempts > faultyAttempts + 1) {
                    return "Applying it again does not finish it.";
                }
                cluster.loop.clock().advance(attempts < faultyAttempts ? Duration(1000 << pick(14)) : 30s);
            }
            // What was called done must stay so, whatever is still on its way.
            cluster.loop.clock().advance(30s);
            const ClusterState after = cluster.state({.slots = plan.slots()});
            if (cluster.simulator.lostKeys() > 0 ||
                after.slots.keys.sum(plan.slots()) != keys.sum(plan.slots()) ||
                clusterFigures(after).keys != clusterFigures(before).keys) {
                return fmt::format("Keys were lost or doubled: {} of {} remain.",
                                   formatCount(clusterFigures(after).keys),
                                   formatCount(clusterFigures(before).keys));
            }
            for (const MoveStep& step : plan.stepsOf<MoveStep>()) {
                if (!(step.slots - step.target.primaryIn(*after.topology)->slots).empty()) {
                    return "A slot is not on its target.";
                }
            }
            if (!after.topology->openSlots().empty() || !after.dissent.empty() ||
                after.topology->covered() != SlotSet::all()) {
                return fmt::format("It was called done, but {} are open and {} views differ.",
                                   after.topology->openSlots().size(), after.dissent.size());
            }
            return {};
        }

        std::mt19937 random;
        VirtualCluster cluster;
        std::vector<NodeRef> members;
        std::vector<Timer> timers;
        std::vector<std::unique_ptr<Connection>> rivals;
        std::string story;
        int attempts = 0;
    };

private Q_SLOTS:
    /// SLOTSCOPE_SEEDS sets how many seeds run, and SLOTSCOPE_FIRST_SEED where they start.
    void randomPlansUnderRandomFaultsKeepTheSafetyRules() {
        const int first = qEnvironmentVariableIntValue("SLOTSCOPE_FIRST_SEED");
        const int count = qEnvironmentVariableIsSet("SLOTSCOPE_SEEDS")
                              ? qEnvironmentVariableIntValue("SLOTSCOPE_SEEDS")
                              : 300;
        std::string breaches;
        int interrupted = 0;
        std::vector<int> seeds(count);
        std::iota(seeds.begin(), seeds.end(), first);
        // Rare cases: a failover lands on a close, or on an open slot whose importer is a source later on;
        // the
        // applier crashes between the two halves of its last close.
        seeds.insert(seeds.end(), {399, 2783, 4535, 5127, 5196, 5659, 6146, 8441});
        for (const int seed : seeds) {
            Trial trial(seed);
            if (const std::string breach = trial.run(); !breach.empty()) {
                breaches += fmt::format("seed {}: {} After: {}\n", seed, breach, trial.story);
            }
            interrupted += trial.attempts > 1 ? 1 : 0;
        }
        qInfo("%zu seeds, of which %d had to be applied again", seeds.size(), interrupted);
        fmt::print("{}", breaches);
        QVERIFY(breaches.empty());
        QVERIFY(interrupted >= count / 5);
    }
};

SLOTSCOPE_SUITE(ChaosTest)

} // namespace slotscope

#include "chaos_test.moc"
