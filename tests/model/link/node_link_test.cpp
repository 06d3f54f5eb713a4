#include "tests/support/suite.h"
#include "tests/support/virtual_cluster.h"

namespace slotscope {

using namespace std::string_literals;

class NodeLinkTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void lookingCannotSendAChange() {
        VirtualCluster cluster;
        const NodeRef node = cluster.node(0);
        Courier courier(cluster.network, Access::ReadOnly);
        for (const Command& command :
             Pipeline{{"KEYS", "*"}, {"CONFIG", "SET", "a", "b"}, {"CLUSTER", "FAILOVER"}, {"CLUSTER"}}) {
            QVERIFY_THROWS_EXCEPTION(std::logic_error, std::ignore = courier.ask({node, {command}}));
        }
    }

    void aChangeNeverReachesAStrangerAtTheAddress() {
        VirtualCluster cluster;
        const NodeRef impostor{cluster.node(1).id, cluster.node(0).address};
        Courier courier(cluster.network, Access::Operate);
        VERIFY_CONTAINS(
            errorOf(courier.ask({impostor, {{"CLUSTER", "SETSLOT", "1", "MIGRATING", impostor.id}}})),
            "Another node");
        QVERIFY(cluster.state().topology->openSlots().empty());
    }

    void anEchoedPasswordIsRemoved() {
        Scenario scenario = smallScenario();
        scenario.password = "s3cret";
        VirtualCluster cluster(scenario);
        cluster.network.options.credentials.password = "s3cret";
        for (const Command& command : Pipeline{{"NOSUCH", "AUTH", "s3cret"}, {"CLUSTER", "s3cret"}}) {
            const Reply reply = cluster.call(cluster.node(0), command);
            QVERIFY2(reply.isRefusal() && reply.text.find("s3cret") == std::string::npos, reply.text.c_str());
        }
    }

    void aHungSeedDelaysNothing() {
        VirtualCluster cluster;
        cluster.simulator.freeze(cluster.network.seeds.front());
        Courier courier(cluster.network, Access::ReadOnly);
        const TimePoint start = courier.now();
        VERIFY_OK(courier.discover());
        QVERIFY(courier.now() - start < 100ms);
    }
};

SLOTSCOPE_SUITE(NodeLinkTest)

} // namespace slotscope

#include "node_link_test.moc"
