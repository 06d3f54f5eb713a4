#include "monitor/rates.h"
#include "tests/support/suite.h"

namespace slotscope {

using namespace std::string_literals;

class RatesTest : public QObject {
    Q_OBJECT

    static std::unique_ptr<Info> info(std::string_view runId, int infoCalls, int gets,
                                      std::string_view more = {}) {
        return std::make_unique<Info>(
            fmt::format("run_id:{}\r\ncmdstat_info:calls={}\r\ncmdstat_get:calls={}\r\n{}", runId, infoCalls,
                        gets, more));
    }

private Q_SLOTS:
    void leavesOutHousekeeping() {
        const auto rates = ratesBetween(
            *info("a", 1, 100, "cmdstat_cluster|countkeysinslot:calls=1\r\n"),
            *info("a", 2, 300,
                  "cmdstat_cluster|countkeysinslot:calls=5462\r\ncmdstat_set:calls=50,usec=100\r\n"),
            2s);
        QCOMPARE(rates->ops, 125);
        QCOMPARE(rates->reads, 100);
        QCOMPARE(rates->writes, 25);
        QCOMPARE(rates->commands[1].microsPerCall, Figure(2));
    }

    void subtractsOnlyItsOwnScans() {
        QCOMPARE(ratesBetween(*info("a", 1, 0), *info("a", 2, 0, "cmdstat_scan:calls=30\r\n"), 1s, 28)->reads,
                 2);
    }

    void aRestartOrAResetIsAGap() {
        QVERIFY(!ratesBetween(*info("a", 1, 100), *info("b", 2, 300), 1s));
        QVERIFY(!ratesBetween(*info("a", 1, 100), *info("a", 2, 50), 1s));
        QVERIFY(!ratesBetween(*info("a", 1, 100, "cmdstat_set:calls=1\r\n"), *info("a", 2, 300), 1s));
        // Reset, and by now past the old count.
        QVERIFY(!ratesBetween(*info("a", 1, 100), *info("a", 1, 300), 1s));
    }
};

SLOTSCOPE_SUITE(RatesTest)

} // namespace slotscope

#include "rates_test.moc"
