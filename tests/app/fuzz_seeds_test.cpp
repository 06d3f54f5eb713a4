#include "tests/fuzz/fuzzer.h"
#include "tests/support/suite.h"

namespace slotscope {

class FuzzSeedsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    // A seed that no parser accepts any more would leave its fuzzer at the first check.
    void everySeedIsAccepted() {
        for (const Fuzzer& fuzzer : allFuzzers()) {
            const auto seeds = fuzzer.seeds();
            QVERIFY(seeds.size() >= 2);
            for (const std::string& seed : seeds) {
                QVERIFY2(fuzzer.run(seed), seed.c_str());
            }
        }
    }
};

SLOTSCOPE_SUITE(FuzzSeedsTest)

} // namespace slotscope

#include "fuzz_seeds_test.moc"
