#include "sim/keyspace.h"
#include "tests/model/sim/sandbox.h"
#include "tests/support/suite.h"

namespace slotscope::sim {

class SimKeyspaceTest : public QObject {
    Q_OBJECT

    const KeyCatalog m_catalog{Sandbox::featureStore().data, Noise(1)};

private Q_SLOTS:
    void namesHashToTheirSlotsAndAreFoundAgain() {
        for (Slot slot = 0; slot < kSlotCount; ++slot) {
            for (const std::int64_t index : {std::int64_t{0}, m_catalog.count(slot) - 1}) {
                const std::string name = m_catalog.name({slot, index});
                QCOMPARE(keySlot(name), slot);
                QCOMPARE(m_catalog.find(name).value().index, index);
            }
        }
    }

    void otherNamesAreNotKeys() {
        const std::string pastTheEnd = m_catalog.name({5, kMaxKeyIndex});
        for (const std::string& name :
             {std::string(), std::string("features:-1:"), m_catalog.name({5, 5}) + "x", pastTheEnd}) {
            QVERIFY2(!m_catalog.find(name), name.c_str());
        }
    }

    void sizesDifferAndAddUp() {
        const Slot slot = keySlot("model:ranker-v7");
        std::set<std::int64_t> sizes;
        std::int64_t sum = 0;
        for (std::int64_t index = 0; index < m_catalog.count(slot); ++index) {
            sum += *sizes.insert(m_catalog.bytes({slot, index})).first;
        }
        QCOMPARE(sum, m_catalog.bytes(slot, 0, m_catalog.count(slot)));
        QVERIFY(sizes.size() > 100 && *sizes.begin() > 0);
    }

    void behavesAsASetOfKeys() {
        QVERIFY(rc::check([&] {
            Keyspace keyspace(m_catalog);
            std::set<std::int64_t> expected;
            const auto steps =
                rc::gen::pair(rc::gen::arbitrary<bool>(), rc::gen::resize(100, rc::gen::inRange(0, 12)));
            for (const auto& [add, index] : *rc::gen::container<std::vector<std::pair<bool, int>>>(steps)) {
                if (add) {
                    keyspace.add({9, index});
                    expected.insert(index);
                } else {
                    keyspace.remove({9, index});
                    expected.erase(index);
                }
            }
            std::vector<std::int64_t> listed;
            std::int64_t bytes = 0;
            for (const Key key : keyspace.list({}, kSlotCount - 1, 100)) {
                listed.push_back(key.index);
                bytes += m_catalog.bytes(key);
            }
            RC_ASSERT(listed == std::vector(expected.begin(), expected.end()));
            RC_ASSERT(keyspace.total().keys == std::ssize(expected));
            RC_ASSERT(keyspace.total().bytes == bytes);
            RC_ASSERT(keyspace.tally(9).bytes == bytes);
        }));
    }
};

SLOTSCOPE_SUITE(SimKeyspaceTest)

} // namespace slotscope::sim

#include "sim_keyspace_test.moc"
