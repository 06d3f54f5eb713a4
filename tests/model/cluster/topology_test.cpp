#include "cluster/figures.h"
#include "cluster/health.h"
#include "tests/support/made_state.h"
#include "tests/support/suite.h"

namespace slotscope {

using namespace std::string_literals;

class TopologyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsEveryKindOfLine() {
        const auto view =
            parseNodes(fmt::format("{0} 2001:db8::1:7000@17000,cache-0,tls-port=0 myself,master,novel - 0 0 "
                                   "5 connected 0-99 200 [7->-{1}] [300-<-{1}]\r\n"
                                   "{1} :0@0 master,fail,noaddr - 1 1 2 disconnected\n{2} 192.0.2.3:7001 "
                                   "slave,fail? {0} 0 0 5 connected\n",
                                   idOf(0), idOf(1), idOf(2)));
        VERIFY_OK(view);
        const Node& self = *view->find(view->self);
        QCOMPARE(self.address, (Address{"2001:db8::1", 7000}));
        QCOMPARE(self.hostname, "cache-0"s);
        QCOMPARE(self.slots.toString(), "0-99,200"s);
        QCOMPARE(Topology(view->nodes).openSlots().toString(), "7,300"s);
        QVERIFY(view->nodes[1].failed && !view->nodes[1].pollable() && view->nodes[2].suspected);
        QCOMPARE(parseNodes(formatNodes(view->nodes))->nodes, view->nodes);
    }

    void refusesACutLineAndTooManyNodes() {
        const std::string text = formatNodes(MadeState().nodes);
        VERIFY_CONTAINS(errorOf(parseNodes(text.substr(0, text.find('\n') + 60))), "line 2");
        VERIFY_CONTAINS(errorOf(parseNodes(formatNodes(MadeState(1001).nodes))), "limit of 2000");
    }

    void survivesAnyDamage() {
        const std::string text = formatNodes(MadeState().nodes, idOf(0));
        QVERIFY(rc::check([&] {
            std::string damaged = text;
            damaged[*rc::gen::inRange<std::size_t>(0, text.size())] = *rc::gen::elementOf("[]-:@, 9\n"s);
            const auto view = parseNodes(damaged);
            const bool sane =
                view ? Topology(view->nodes).nodes().size() <= 6 : view.error().message.starts_with("line ");
            RC_ASSERT(sane);
        }));
    }

    void theHigherEpochWinsAndTheLoserDissents() {
        const NodesView stale{idOf(0), MadeState().nodes};
        NodesView fresh{idOf(1), stale.nodes};
        fresh.nodes[1].configEpoch = 9;
        fresh.nodes[1].slots.add(5);
        fresh.nodes[0].slots = fresh.nodes[0].slots - SlotSet(5, 5);
        const Topology merged = Topology::merge(std::array<const NodesView*, 2>{&stale, &fresh});
        QCOMPARE(merged.ownerOf(5)->id, idOf(1));
        QCOMPARE(merged.differenceFrom(stale).toString(), "5"s);
        QVERIFY(merged.differenceFrom(fresh).empty());
    }

    void aNodeThatDroppedASlotIsBelieved() {
        const NodesView other{idOf(1), MadeState().nodes};
        NodesView owner{idOf(0), other.nodes};
        owner.nodes[0].slots = owner.nodes[0].slots - SlotSet(5, 5);
        QVERIFY(Topology::merge(std::array<const NodesView*, 2>{&other, &owner}).ownerOf(5) == nullptr);
    }

    void aRemovedNodeDoesNotVouchForItself() {
        const NodesView member{idOf(0), MadeState().nodes};
        MadeState more;
        const NodesView loner{idOf(6), {more.add()}};
        QCOMPARE(Topology::merge(std::array{&loner, &member}).nodes().size(), 6U);
    }

    void resolvesNodes() {
        const Topology topology(MadeState().nodes);
        QCOMPARE(topology.resolve("192.0.2.2:7000").value()->id, idOf(1));
        QCOMPARE(topology.resolve(idOf(4)).value()->id, idOf(4));
        VERIFY_CONTAINS(errorOf(topology.resolve("000")), "matches 6 nodes");
        VERIFY_CONTAINS(errorOf(topology.resolve("")), "No node");
    }

    void aShardKeepsItsNumberThroughAFailover() {
        MadeState made;
        const ClusterState before = made.build();
        made.nodes[3].role = Role::Primary;
        made.nodes[3].slots = std::exchange(made.nodes[0].slots, {});
        const Topology after(made.nodes);
        const auto shards = groupShards(after, &before);
        QCOMPARE(after.nodes()[shards.front().primary].id, idOf(3));
        QCOMPARE(shards.back().number, 4);
    }

    void aDownPrimaryMakesTotalsUnknownAndHealthCritical() {
        MadeState made;
        QCOMPARE(clusterFigures(made.build()).keys, Figure(3000));
        QCOMPARE(assessHealth(made.build()).summary(), "Healthy"s);
        made.info[1].clear();
        QVERIFY(!clusterFigures(made.build()).keys);
        QCOMPARE(assessHealth(made.build()).summary(), "5,461 slots unreachable, 1 node down"s);
    }

    void aNodeThatHasNotAnsweredOrDisagreesIsNotHealthy() {
        ClusterState state = MadeState().build();
        state.statuses[0] = {};
        state.dissent = {{idOf(1), {5, 5}}};
        QCOMPARE(assessHealth(state).summary(), "1 node without figures, 1 node with another slot map"s);
    }

    void anUnreachableReplicaHidesTheReadsUntilItIsKnownToBeDead() {
        MadeState made;
        made.info[3].clear();
        for (const bool failed : {false, true}) {
            made.nodes[3].failed = failed;
            ClusterState state = made.build();
            state.statuses[0].rates = std::make_shared<Rates>(Rates{.reads = 5});
            QCOMPARE(shardFigures(state, state.shards[0]).reads, failed ? Figure(5) : std::nullopt);
        }
    }

    void readsInfo() {
        const Info info(
            "# Server\r\nredis_version:7.2.4\r\nvalkey_version:9.1.0\r\nexecutable:C:/a\r\nodd "
            "line\r\nmaxmemory:0\r\n"
            "# Keyspace\r\ndb0:keys=5,expires=1\r\ndb3:keys=2\r\ndb0_distrib_strings_sizes:1=1\r\n");
        QCOMPARE(info.version().toString(), "Valkey 9.1.0"s);
        QCOMPARE(info.field("executable"), "C:/a");
        QCOMPARE(info.keys(), Figure(7));
        QCOMPARE(info.databases(), (std::vector{0, 3}));
        QVERIFY(!info.maxMemory() && !info.usedMemory() && !Info("a:1").keys());
        QCOMPARE(Info("# Keyspace\r\n").keys(), Figure(0));
    }
};

SLOTSCOPE_SUITE(TopologyTest)

} // namespace slotscope

#include "topology_test.moc"
