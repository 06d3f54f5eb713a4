#include "plan/shard_shares.h"
#include "tests/support/made_state.h"
#include "tests/support/suite.h"

using namespace slotscope;

class ShardSharesTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void theLargestComesFirstWithItsDistanceFromTheMean() {
        MadeState made(2, false);
        made.nodes[0].slots = {0, 4095};
        made.nodes[1].slots = {4096, 16383};
        const auto shares = shardShares(made.build(), BalanceBy::Memory);
        QCOMPARE(shares[0].shard, 2);
        QCOMPARE(shares[0].overMean.value(), 0.5);
        QCOMPARE(shares[1].amount.value(), 409'600.0);
        QCOMPARE(shares[1].ofLargest.value(), 1.0 / 3);
    }

    void unknownTrafficIsNotZero() {
        const ShardShare share = shardShares(MadeState().build(), BalanceBy::Load).front();
        QVERIFY(!share.amount && !share.overMean);
    }
};

SLOTSCOPE_SUITE(ShardSharesTest)
#include "shard_shares_test.moc"
