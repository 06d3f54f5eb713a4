#include "monitor/traffic_sample.h"
#include "tests/support/suite.h"
#include "tests/support/virtual_cluster.h"

namespace slotscope {

using namespace std::string_literals;

class TrafficSampleTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void findsTheKeyOfAMonitorLine() {
        const auto slotOf = [](const std::string& command, bool readsOnly = false) {
            return monitoredSlot("1.5 [0 [::1]:9] " + command, readsOnly);
        };
        QCOMPARE(slotOf("\"SET\" \"a\\\"\\n\\xff\" \"v\""), std::optional(keySlot("a\"\n\xff")));
        QCOMPARE(slotOf("\"xread\" \"COUNT\" \"2\" \"STREAMS\" \"s\" \"0\""), std::optional(keySlot("s")));
        QCOMPARE(slotOf("\"ZUNION\" \"2\" \"{z}1\" \"{z}2\""), std::optional(keySlot("z")));
        QVERIFY(!slotOf("\"SET\" \"a\" \"v\"", true) && !slotOf("\"PING\" \"x\"") &&
                !slotOf("\"SCAN\" \"0\"") && !slotOf("\"GET\"") && !slotOf("\"EVAL_RO\" \"return 1\" \"0\""));
    }

    void aBusyOrFullNodeIsNotSampled() {
        Scenario busy = smallScenario();
        busy.traffic.readsPerSecond = 1e6;
        Scenario full = smallScenario();
        full.maxMemory = 2'000'000;
        for (const auto& [scenario, cause] :
             {std::pair{busy, "too busy"}, {full, "too near its maxmemory"}}) {
            VirtualCluster cluster(scenario);
            Courier courier(cluster.network, Access::Operate);
            VERIFY_CONTAINS(errorOf(sampleTraffic(courier, cluster.state(), 1s)), cause);
        }
    }
};

SLOTSCOPE_SUITE(TrafficSampleTest)

} // namespace slotscope

#include "traffic_sample_test.moc"
