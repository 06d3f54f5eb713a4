#include "tests/support/made_state.h"
#include "tests/support/suite.h"
#include "widgets/nodes/node_rows.h"
#include "widgets/overview/shard_rows.h"
#include "widgets/parts/data_table.h"

#include <QAbstractItemModelTester>
#include <QSignalSpy>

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
