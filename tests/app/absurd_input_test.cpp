#include "app/session/state_folder.h"
#include "app/session/target.h"
#include "cluster/plausible_time.h"
#include "diagnose/latency_evidence.h"
#include "monitor/rates.h"
#include "plan/move_cost.h"
#include "store/packed.h"
#include "tests/support/suite.h"

#include <QScopeGuard>

#include <random>

namespace slotscope {

using namespace std::string_literals;

/// Input that no server or user would give, of the kinds that the fuzzers try.
class AbsurdInputTest : public QObject {
    Q_OBJECT

    static Rates ratesAcross(const std::string& before, const std::string& after) {
        return ratesBetween(Info("cmdstat_info:calls=1\n" + before),
                            Info("cmdstat_info:calls=2\ncmdstat_get:calls=10\n" + after), 1s)
            .value();
    }

private Q_SLOTS:
    void aTwinOfATwinIsRefusedAtAnyDepth() {
        std::string deep;
        for (int depth = 0; depth < 100'000; ++depth) {
            deep += "twin+1:";
        }
        for (const std::string& text : {"twin:twin+2:demo"s, "twin: twin:demo"s, deep + "demo"}) {
            VERIFY_CONTAINS(errorOf(parseTarget(text)), "Write twin:TARGET");
        }
    }

    void aUrlGivesAnAddressThatCanBeSaved() {
        const auto seedOf = [](std::string_view url) {
            return std::get<LiveTarget>(parseTarget(url).value()).seeds.front().toString();
        };
        QCOMPARE(seedOf("redis://bücher.example"), "xn--bcher-kva.example:6379"s);
        QCOMPARE(seedOf("redis://my_cache:7000"), "my_cache:7000"s);
        QCOMPARE(seedOf("redis://[2001:db8::1]:7000"), "[2001:db8::1]:7000"s);
        VERIFY_CONTAINS(errorOf(parseTarget("redis://[v1.a!b]")), "not a usable URL");
    }

    void aRelativeStateFolderIsIgnored() {
        const auto restore =
            qScopeGuard([was = qgetenv("XDG_STATE_HOME")] { qputenv("XDG_STATE_HOME", was); });
        qputenv("XDG_STATE_HOME", "state");
        QCOMPARE(stateFolder().string(), QDir::homePath().toStdString() + "/.local/state/slotscope");
    }

    void aNumberPast64BitsIsUnknown() {
        QCOMPARE(Info("used_memory:100000000000000000").usedMemory(), Figure(1e17));
        QVERIFY(!Info("used_memory:1e308").usedMemory());
        QVERIFY(!Info("db0:keys=1e308\ndb1:keys=1e308").keys());
    }

    void aCounterThatFallsGivesNoFigure() {
        QVERIFY(!ratesAcross("used_cpu_sys:9\nused_cpu_user:1", "used_cpu_sys:1\nused_cpu_user:1").cpu);
        QVERIFY(
            !ratesAcross("keyspace_hits:0\nkeyspace_misses:5", "keyspace_hits:9\nkeyspace_misses:0").hitRate);
        QCOMPARE(ratesAcross("server_time_usec:0", "server_time_usec:1e-305").ops, 10);
    }

    void aFigureTooLargeForATimeDoesNotOverflow() {
        QVERIFY(!plausibleDuration(1e19) && !plausibleDuration(std::nan("")));
        QCOMPARE(migrateTime(1e19, 1e300), fromSeconds(kLongestSeconds));
        const NodeStatus status{.reach = NodeStatus::Reach::Up,
                                .lastSeen = TimePoint(60s),
                                .lastInfo = std::make_shared<Info>("server_time_usec:1e19")};
        QCOMPARE(ageOf(status, {TimePoint(50s)}), Duration(10s));
    }

    void packedNumbersAreNoLargerThanTheyCanBe() {
        std::mt19937 random(1);
        std::vector<float> noise(kSlotCount);
        std::ranges::generate(noise,
                              [&] { return std::bit_cast<float>(static_cast<std::uint32_t>(random())); });
        const QByteArray packed = packNumbers(noise);
        QVERIFY(unpackNumbers<float>(packed, kSlotCount));
        QVERIFY(!unpackNumbers<float>(packed + QByteArray(1000, 0), kSlotCount));
    }
};

SLOTSCOPE_SUITE(AbsurdInputTest)

} // namespace slotscope

#include "absurd_input_test.moc"
