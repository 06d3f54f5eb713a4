#include "cluster/standout.h"
#include "tests/support/made_state.h"
#include "tests/support/suite.h"
#include "widgets/nodes/node_rows.h"
#include "widgets/overview/shard_rows.h"
#include "widgets/parts/data_table.h"

#include <QAbstractItemModelTester>
#include <QSignalSpy>

#include <ranges>

using namespace slotscope;

class DataTableTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void staysConsistentAsNodesComeAndGo() {
        TableModel nodes(nodeColumns());
        TableModel shards(shardColumns());
        const QAbstractItemModelTester nodeTester(&nodes);
        const QAbstractItemModelTester shardTester(&shards);
        shards.sort(3, Qt::DescendingOrder);
        for (const int count : {3, 7, 2, 0, 4}) {
            const auto state = std::make_shared<ClusterState>(MadeState(count).build());
            nodes.setRows(nodeRows(*state, NodeGrouping::ByShard));
            shards.setRows(shardRows({state, {}}));
            QCOMPARE(nodes.rowCount(), 2 * count);
            QCOMPARE(shards.rowCount(), count);
        }
    }

    void amongManyShardsThoseInTroubleComeFirst() {
        MadeState made(100);
        for (auto& info : made.info) {
            info["used_memory"] = "100000000";
        }
        made.info[10]["used_memory"] = "149000000";
        made.info[20]["used_memory"] = "200000000";
        made.info[30]["used_memory"] = "400000000";
        made.info[40]["maxmemory"] = "105000000";
        made.info[150]["master_link_status"] = "down";
        made.info[60].clear();
        const auto state = std::make_shared<ClusterState>(made.build());
        const std::vector<Standout> standouts = findStandouts(*state);
        QCOMPARE(summarise(standouts), "5 of 100 stand out: 1 with the primary in trouble, 1 with a replica "
                                       "in trouble, 1 nearly full, 2 large");
        QStringList top;
        const std::vector<TableRow> rows = shardRows({state, {}});
        for (const TableRow& line : rows | std::views::take(6)) {
            top << line.key + " " + line.cells[kStandoutColumn].text;
        }
        QCOMPARE(top.join('|'), "61 Primary: down|51 Replica: link down|41 95.2% full|31 4.0× median "
                                "memory|21 2.0× median memory|1 ");
    }

    void sortsByKeysAndReturnsToItsOwnOrder() {
        DataTable table("table", "Table", {{"Count", 10, TableColumn::Kind::Number}});
        table.allowSorting();
        table.setRows({{"b", 0, {Cell::number(5, formatCount)}},
                       {"a", 0, {Cell::number(10, formatCount)}},
                       {"c", 0, {Cell::number(1, formatCount)}}});
        for (const auto& [key, first] :
             {std::pair(Qt::Key_Right, "a"), {Qt::Key_Space, "c"}, {Qt::Key_Left, "b"}}) {
            QTest::keyClick(&table, key);
            QCOMPARE(table.contents().rows().front().key, first);
        }
    }

    void groupsNodesByHost() {
        MadeState made;
        made.nodes[5].address = {made.nodes[0].address.host, 7001};
        const auto rows = nodeRows(made.build(), NodeGrouping::ByHost);
        QCOMPARE(rows[1].key, qs(idOf(5)));
        QVERIFY(rows[1].continues && !rows[2].continues);
    }

    void thePickFollowsItsRowWithoutASignal() {
        DataTable table("table", "Table", {{"Count"}});
        const auto rows = [](double first) {
            return std::vector<TableRow>{{"a", 0, {Cell::number(first, formatCount)}},
                                         {"b", 0, {Cell::number(9, formatCount)}}};
        };
        table.allowSorting();
        table.sortByColumn(0, Qt::AscendingOrder);
        table.setRows(rows(1));
        table.selectRow(0);
        const QSignalSpy picks(&table, &DataTable::picked);
        table.setRows(rows(10));
        QCOMPARE(table.pickedKey(), "a");
        QVERIFY(table.selectionModel()->isRowSelected(1));
        QVERIFY(picks.isEmpty());
    }

    void markupFromAServerStaysText() {
        TableModel model({{"Key"}});
        model.setRows({{"a", 0, {{"<img src=x>"}}}});
        VERIFY_CONTAINS(model.data(model.index(0, 0), Qt::ToolTipRole).toString().toStdString(), "&lt;img");
    }
};

SLOTSCOPE_SUITE(DataTableTest)
#include "data_table_test.moc"
