#include "plan/move_planner.h"
#include "tests/support/cli_run.h"
#include "tests/support/suite.h"
#include "tests/support/virtual_cluster.h"
#include "tests/support/window_driver.h"
#include "widgets/parts/data_table.h"

#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>

#include <stdexcept>

using namespace slotscope;

namespace {

/// Sends keys to whatever has the focus, and never touches the mouse.
class Typist : public WindowDriver {
public:
    explicit Typist(const Scenario& scenario) {
        open(scenario);
        awaitFocusIn(window);
    }

    static QString focused() { return QApplication::focusWidget()->objectName(); }
    static void press(const QString& keys) { QTest::keySequence(QApplication::focusWidget(), keys); }
    static void write(const QString& text) {
        for (const QChar letter : text) {
            QTest::keyClicks(QApplication::focusWidget(), letter);
        }
    }

    static void awaitFocusIn(QWidget& top) {
        top.activateWindow();
        waitUntil("it has the focus", [&] {
            return QApplication::focusWidget() != nullptr && QApplication::focusWidget()->window() == &top;
        });
    }

    void search(const QString& text) {
        press("Ctrl+K");
        awaitFocusIn(*await("searchText").window());
        write(text);
        photograph("search");
        press("Return");
        awaitFocusIn(window);
    }

    /// More presses than this would be a hunt.
    void tabTo(const QString& name, int most = 8) {
        waitUntil(name.toStdString() + " is enabled", [&] { return enabled(name); });
        for (int presses = 0; focused() != name; ++presses) {
            if (presses == most) {
                throw std::runtime_error("Tab does not reach " + name.toStdString());
            }
            press("Tab");
        }
    }

    void goOn() {
        waitUntil("the guide can go on", [this] { return enabled("next"); });
        press("Ctrl+Return");
    }

    std::string applyByKeys() {
        await("after");
        goOn();
        goOn();
        press("Return");
        return outcome();
    }
};

} // namespace

class KeyboardTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void findsWhyAShardIsHot() {
        Typist user(*loadScenario("feature-store"));
        user.search("hot");
        QCOMPARE(user.window.cluster()->frame().currentView().objectName(), "findings");
        const auto& findings = user.window.cluster()->latest().diagnosis->findings;
        const std::string second = findings.at(1).code;
        const std::string first = findings.at(0).code;
        Typist::press("Down");
        QCOMPARE(user.text("findingCode"), second);
        Typist::press("Up");
        QCOMPARE(user.text("findingCode"), first);
        TimeCursor& cursor = user.window.cluster()->frame().context().cursor;
        cursor.setZoom(TimeCursor::Zoom{user.state().time - 2min, user.state().time - 1min});
        Typist::press("Ctrl+1");
        QVERIFY(cursor.zoom());
        Typist::press("Esc");
        QVERIFY(!cursor.zoom());
        user.tabTo("shards", 12);
        for (int column = 0; column < 12 && user.await<DataTable>("shards").contents().sortColumn() != 8;
             ++column) {
            Typist::press("Left");
        }
        Typist::press("Down");
        const auto& rows = user.await<DataTable>("shards").contents().rows();
        QVERIFY(rows[0].cells[8].order > rows[1].cells[8].order);
        const NodeId busiest = user.primaryOf(rows[0].shard).id;
        Typist::press("Return");
        QCOMPARE(user.await<DataTable>("nodes").pickedKey(), qs(busiest));
    }

    void searchesSlotsKeysAndNodes() {
        Typist user(smallScenario());
        const Selection& selection = user.window.cluster()->frame().context().selection;
        user.search("{foo}:bar");
        QVERIFY(selection.slots() == SlotSet(12182, 12182) && user.shown("findKey") != nullptr);
        user.search("slots 100-199");
        QVERIFY(selection.slots() == SlotSet(100, 199));
        user.search("16383");
        QVERIFY(selection.slots() == SlotSet(16383, 16383));
        user.search("16384");
        QVERIFY(selection.slots() == SlotSet(keySlot("16384"), keySlot("16384")));
        for (const auto& [text, id] : {std::pair(user.replicaOf(2).name(), user.replicaOf(2).id),
                                       {user.replicaOf(1).id.substr(0, 8), user.replicaOf(1).id},
                                       {"shard 3", user.primaryOf(3).id}}) {
            user.search(qs(text));
            QCOMPARE(user.await<DataTable>("nodes").pickedKey(), qs(id));
        }
    }

    void addsAShardAndRebalances() {
        Scenario scenario = smallScenario();
        scenario.spareNodes = 2;
        Typist user(scenario);
        user.search("add a shard");
        QCOMPARE(Typist::focused(), "addresses");
        user.tabTo("useSpares", 1);
        Typist::press("Return");
        user.goOn();
        QCOMPARE(user.applyByKeys(), "Done and verified");
        user.goOn();
        QCOMPARE(user.applyByKeys(), "Done and verified");
        QTRY_VERIFY(user.primaryOf(4).slots.size() > 2000);
    }

    void emptiesAHost() {
        Typist user(smallScenario());
        user.search("empty a host");
        QCOMPARE(Typist::focused(), "places");
        Typist::press("Down");
        const std::string host = user.await<DataTable>("places").pickedKey().toStdString();
        user.goOn();
        VERIFY_CONTAINS(user.applyByKeys(), "Done and verified");
        QTRY_VERIFY(std::ranges::none_of(user.state().nodes(), [&](const Node& node) {
            return node.address.host == host && node.isPrimary();
        }));
    }

    void finishesAnInterruptedReshardAndOnlyEnterApplies() {
        Typist user(smallScenario());
        Controls controls;
        user.window.cluster()->session().apply(
            planMove(user.state(), {0, 999}, user.primaryOf(3).id).value(), {}, controls,
            [&](const Progress& progress) { controls.cancel = !progress.moved.empty(); });
        user.window.cluster()->frame().context().lock.toggle();
        user.search("interrupted");
        user.await("finish");
        Typist::press("Ctrl+Return");
        user.await("after");
        user.goOn();
        waitUntil("the checks have run", [&] { return user.enabled("recheck"); });
        Typist::press("Ctrl+Return");
        QCOMPARE(Typist::focused(), "unlock");
        Typist::press("Return");
        for (const char* keys : {"Return", "Ctrl+Return", "Ctrl+Return"}) {
            Typist::press(keys);
            QVERIFY(!user.window.cluster()->operating());
        }
        Typist::press("Return");
        QCOMPARE(user.outcome(), "Done and verified");
        QCOMPARE(Typist::focused(), "reshard");
        QTRY_COMPARE(user.state().topology->ownerOf(999)->id, user.primaryOf(3).id);
    }

    void savesASnapshot() {
        const Scratch scratch;
        Typist user(smallScenario());
        Typist::press("Ctrl+S");
        Typist::awaitFocusIn(user.await<QFileDialog>());
        Typist::press("Ctrl+A");
        Typist::write(qs(scratch.path("moment.json")));
        QTest::keyClick(&user.await("fileNameEdit"), Qt::Key_Return);
        VERIFY_CONTAINS(user.text("notice"), "Saved");
        VERIFY_OK(Session::open(FileTarget{scratch.path("moment.json")}));
    }

    void filtersALongTableByTyping() {
        Scenario scenario = smallScenario();
        scenario.shards = 20;
        Typist user(scenario);
        Typist::press("Ctrl+3");
        Typist::press("Tab"); // the view has that name too
        user.tabTo("nodes");
        const TableModel& nodes = user.await<DataTable>("nodes").contents();
        Typist::write("shard 17");
        QCOMPARE(nodes.rowCount(), 2);
        Typist::press("Return");
        QVERIFY(user.await<DataTable>("nodes").hasFocus());
        QCOMPARE(user.await<DataTable>("nodes").pickedKey(), qs(user.primaryOf(17).id));
        Typist::write("nothing such");
        QCOMPARE(nodes.rowCount(), 0);
        Typist::press("Esc");
        QCOMPARE(nodes.rowCount(), 40);

        Typist::write("shard 17");
        user.search("shard 4");
        QCOMPARE(nodes.rowCount(), 40);
    }
};

SLOTSCOPE_SUITE(KeyboardTest)
#include "keyboard_test.moc"
