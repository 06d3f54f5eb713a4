#include "cluster/address.h"
#include "cluster/slot_set.h"
#include "cluster/units.h"
#include "tests/support/suite.h"

namespace slotscope {

using namespace std::string_literals;

class SlotSetTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void hashesKeysAsTheSpecificationDoes() {
        QCOMPARE(keySlot("123456789"), 0x31c3);
        QCOMPARE(keySlot("foo"), 12182);
        QCOMPARE(keySlot(""), 0);
        QCOMPARE(keySlot("a{foo}b{bar}"), keySlot("foo"));
        QCOMPARE(keySlot("x{{bar}}"), keySlot("{bar"));
        QVERIFY(!hashTag("foo{}{bar}") && !hashTag("}foo{") && !hashTag("foo}"));
    }

    void readsWhatUsersType() {
        QCOMPARE(SlotSet::parse(" 3000, 0 - 1999,5,2000,")->toString(), "0-2000,3000"s);
        for (const char* bad :
             {"16384", "5-1", "-1", "1-", "a", "1-2-3", "1.5", "1 2", "0--0", "99999999999"}) {
            VERIFY_CONTAINS(errorOf(SlotSet::parse(bad)), "is not a slot range");
        }
        VERIFY_CONTAINS(errorOf(SlotSet::parse(" ")), "No slots");
    }

    void behavesAsASet() {
        QVERIFY(rc::check([] {
            const auto slots = rc::gen::container<std::set<Slot>>(rc::gen::inRange(0, 150));
            const std::set<Slot> a = *slots;
            const std::set<Slot> b = *slots;
            const SlotSet left = SlotSet::of({a.rbegin(), a.rend()});
            const SlotSet right = SlotSet::of({b.begin(), b.end()});
            for (Slot slot = 0; slot < 151; ++slot) {
                RC_ASSERT((left | right).contains(slot) == (a.contains(slot) || b.contains(slot)));
                RC_ASSERT((left & right).contains(slot) == (a.contains(slot) && b.contains(slot)));
                RC_ASSERT((left - right).contains(slot) == (a.contains(slot) && !b.contains(slot)));
            }
            RC_ASSERT(left.size() == std::ssize(a));
            RC_ASSERT(((left - right) | (left & right)) == left);
            RC_ASSERT(SlotSet::parse(left.toString()).value_or(SlotSet()) == left);
        }));
    }

    void readsAddresses() {
        QCOMPARE(Address::parse("cache")->toString(), "cache:6379"s);
        QCOMPARE(Address::parse("[::1]:7000").value(), (Address{"::1", 7000}));
        QCOMPARE(Address::parse("::1")->toString(), "[::1]:6379"s);
        for (const char* bad : {"", ":7000", "a:0", "a:65536", "a:x", "a b:1", "[::1", "[::1]x"}) {
            QVERIFY2(!Address::parse(bad), bad);
        }
    }

    void formatsFigures() {
        QCOMPARE(formatCount(1234567), "1,234,567"s);
        QCOMPARE(formatCompact(999.7), "1.00K"s);
        QCOMPARE(formatRate(0.25), "0.25/s"s);
        QCOMPARE(formatBytes(1536), "1.50 KiB"s);
        QCOMPARE(formatBytes(std::nullopt), "–"s);
        QCOMPARE(formatDuration(185s), "3 min 5 s"s);
        QCOMPARE(formatDuration(59900ms), "1 min"s);
    }
};

SLOTSCOPE_SUITE(SlotSetTest)

} // namespace slotscope

#include "slot_set_test.moc"
