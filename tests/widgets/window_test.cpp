#include "sim/simulator.h"
#include "tests/support/cli_run.h"
#include "tests/support/live_server.h"
#include "tests/support/made_state.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "widgets/parts/data_table.h"

#include <QProcess>
#include <QScopeGuard>

#include <latch>
#include <thread>

using namespace slotscope;

class WindowTest : public QObject {
    Q_OBJECT

    static CliRun runApp(const QStringList& arguments) {
        QProcess app;
        app.start(SLOTSCOPE_BIN_DIR "/slotscope", arguments);
        const bool ended = app.waitForFinished(60'000) && app.exitStatus() == QProcess::NormalExit;
        return {ended ? app.exitCode() : -1, app.readAllStandardOutput().toStdString(),
                app.readAllStandardError().toStdString()};
    }

private Q_SLOTS:
    void theWindowWorksWhileAllPollingIsStuck() {
        WindowDriver user;
        user.open(parseTarget("demo").value());
        std::latch stuck(1);
        std::latch released(1);
        const std::jthread blocker([&, &session = user.window.cluster()->session()] {
            session.withSimulator([&](Simulator&) {
                stuck.count_down();
                released.wait();
            });
        });
        const auto release = qScopeGuard([&] { released.count_down(); });
        stuck.wait();
        for (const QString title :
             {"Slots", "Nodes", "Findings", "Evidence", "History", "Reshard", "Overview"}) {
            user.click("show" + title);
            QCOMPARE(user.window.cluster()->frame().currentView().objectName(), title.toLower());
        }
    }

    void aLinkLeadsToAViewThatIsNotBuiltYet() {
        const auto state = std::make_shared<ClusterState>(MadeState(3).build());
        ClusterFrame frame(state->origin);
        frame.show();
        frame.present({state});
        QVERIFY(frame.findChild<View*>("nodes") == nullptr);
        Q_EMIT frame.context().navigation.nodeWanted(state->nodes().back().id);
        QCOMPARE(frame.currentView().findChild<DataTable*>("nodes")->pickedKey(),
                 qs(state->nodes().back().id));
        Q_EMIT frame.context().navigation.slotWanted(77);
        QCOMPARE(frame.currentView().objectName(), "slots");
        QVERIFY(frame.context().selection.slots() == SlotSet(77, 77));
        QTRY_VERIFY(frame.findChild<View*>("operations") != nullptr);
    }

    // A widget that is shown before it has a parent flashes up as a window, and takes the focus.
    void buildingTheViewsOpensNoWindow() {
        struct WindowWatch : QObject {
            bool eventFilter(QObject* watched, QEvent* event) override {
                if (event->type() == QEvent::Show && watched->isWindowType()) {
                    ++shown;
                }
                return false;
            }
            int shown = 0;
        } windows;
        qApp->installEventFilter(&windows);
        using enum Origin::Kind;
        for (const Origin::Kind kind : {Live, Simulated, Snapshot, Past, NodeList}) {
            const auto state = std::make_shared<ClusterState>(MadeState(3).build());
            state->origin.kind = kind;
            windows.shown = 0;
            ClusterFrame frame(state->origin);
            frame.show();
            frame.present({state});
            for (const std::string& name : ClusterFrame::viewNames()) {
                frame.showView(qs(name));
            }
            QCOMPARE(windows.shown, 1);
        }
    }

    void theWelcomeShowsErrorsInLine() {
        WindowDriver user;
        user.click("connect");
        VERIFY_CONTAINS(user.text("welcomeProblem"), "Type the address");
        const std::string nobody = fmt::format("127.0.0.1:{}", freePort());
        user.type("target", nobody);
        user.click("connect");
        VERIFY_CONTAINS(user.text("welcomeProblem"), nobody);
        QVERIFY(user.shown("password") == nullptr);

        const Scratch scratch;
        user.type("target", scratch.write("damaged.json", "{\"format\":"));
        user.click("connect");
        VERIFY_CONTAINS(user.text("welcomeProblem"), "damaged.json");
    }

    void anExportReopensReadOnly() {
        const Scratch scratch;
        WindowDriver user;
        user.click("demo:feature-store");
        user.waitForData();
        QCOMPARE(user.text("origin"), "Simulated");
        user.click("export");
        user.chooseFile(scratch.path("moment.json"));
        VERIFY_CONTAINS(user.text("notice"), "Saved");
        user.click("closeCluster");
        user.click("welcomeOpenFile");
        user.chooseFile(scratch.path("moment.json"));
        user.waitForData();
        QCOMPARE(user.text("origin"), "Snapshot of a simulation");
        QCOMPARE(user.text("lock"), "Read-only");
        QCOMPARE(user.text("Nodes up"), "6 of 6");

        user.click("showReshard");
        VERIFY_CONTAINS(user.text("readOnly"), "cannot be changed");
        user.type("slotRanges", "0-99");
        user.clickRow("targets", "2");
        user.click("next");
        QCOMPARE(user.text("Slots to move"), "100");
        QVERIFY(!user.enabled("next"));
    }

    void aDeadNodeIsMarkedAndItsFiguresAreUnknown() {
        WindowDriver user;
        user.open(*loadScenario("feature-store"));
        QCOMPARE(user.text("health"), "Healthy");
        const Node primary = user.state().primaryOf(user.state().shards.front());
        user.window.cluster()->session().withSimulator(
            [&](Simulator& simulator) { simulator.kill(primary.address); });
        QTRY_COMPARE(user.text("Nodes up"), "5 of 6");
        VERIFY_CONTAINS(user.text("health"), "1 node down");
        QCOMPARE(user.text("Keys stored"), "–");

        user.click("showNodes");
        user.clickRow("nodes", primary.id);
        const TableModel& nodes = user.await<DataTable>("nodes").contents();
        VERIFY_CONTAINS(nodes.rows()[nodes.rowOf(qs(primary.id))].cells[3].text.toStdString(), "down for");
        VERIFY_CONTAINS(user.text("nodeProblem"), primary.name());
    }

    void aShardPickedInOneViewIsPickedInTheNext() {
        WindowDriver user;
        user.open(*loadScenario("feature-store"));
        user.clickRow("shards", "3");
        user.click("showNodes");
        QCOMPARE(user.await<DataTable>("nodes").pickedKey(),
                 qs(user.state().primaryOf(user.state().shards[2]).id));
        user.click("Commands");
        QCOMPARE(user.await<DataTable>("commands").contents().rows().front().key, "hmget");
    }

    void switchingTheThemeRepaintsTheCharts() {
        WindowDriver user;
        user.open(*loadScenario("feature-store"));
        const auto ground = [&] {
            return user.await("Throughput").grab().toImage().pixelColor(2, 24).lightness();
        };
        QVERIFY(ground() < 50);
        user.click("theme");
        QTRY_VERIFY(ground() > 200);
        QVERIFY(preferredScheme() == Scheme::Light);
    }

    void findsAKeysSlot() {
        WindowDriver user;
        user.open(*loadScenario("feature-store"));
        user.click("showSlots");
        user.type("findKey", "{foo}:bar");
        QCOMPARE(user.text("keySlot"), "Slot 12182");
        QCOMPARE(user.text("Owned by"), "Shard 3");
    }

    void takesAScreenshot() {
        const Scratch scratch;
        const QString path = qs(scratch.path("shot.png"));
        VERIFY_RUNS(runApp(
            {"--default-target", "demo", "--theme", "dark", "--size", "1280x720", "--screenshot", path}));
        const QImage image(path);
        QCOMPARE(image.size(), QSize(1280, 720));
        QVERIFY(image.pixelColor(2, 400).lightness() < 50);
    }

    void refusesBadUsageInOneSentence() {
        const Scratch scratch;
        const QString shot = "--screenshot=" + qs(scratch.path("shot.png"));
        const std::vector<QStringList> cases{{"--view", "nowhere"},
                                             {"--size", "large"},
                                             {"--timeout", "0"},
                                             {"demo:nothing"},
                                             {QString("127.0.0.1:%1").arg(freePort()), shot},
                                             {"--screenshot", qs(scratch.path("missing/shot.png"))}};
        for (const QStringList& arguments : cases) {
            const CliRun run = runApp(arguments);
            QVERIFY2(run.status == 2 && std::ranges::count(run.err, '\n') == 1, run.err.c_str());
        }
    }
};

SLOTSCOPE_SUITE(WindowTest)
#include "window_test.moc"
