#include "store/snapshot.h"
#include "tests/support/cli_run.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "widgets/charts/time_chart.h"
#include "widgets/parts/data_table.h"

#include <QClipboard>
#include <QMimeData>
#include <QPushButton>

using namespace slotscope;

class HistoryFilesTest : public QObject {
    Q_OBJECT

    static QString nodeList() {
        return QString(40, 'a') + " 127.0.0.1:7001@17001 myself,master - 0 0 1 connected 0-8191\n" +
               QString(40, 'b') + " 127.0.0.1:7002@17002 master - 0 1700000000000 2 connected 8192-16000\n";
    }

    static QStringList textsOf(const QWidget& view) {
        QCoreApplication::processEvents();
        QStringList texts;
        for (const QWidget* widget : view.findChildren<QWidget*>()) {
            // These say what can be done, which does differ.
            const bool offers = QStringList{"hint", "keyHint", "readOnly"}.contains(widget->objectName());
            if (!widget->isVisible() || offers) {
                continue;
            }
            if (const auto* label = qobject_cast<const QLabel*>(widget)) {
                texts << label->text();
            } else if (const auto* chart = qobject_cast<const TimeChart*>(widget)) {
                texts << chart->readout();
            } else if (const auto* table = qobject_cast<const DataTable*>(widget)) {
                for (const TableRow& line : table->contents().rows()) {
                    for (const Cell& cell : line.cells) {
                        texts << cell.text + cell.aside;
                    }
                }
            }
        }
        return texts;
    }

    /// The views that show the cluster, each in all of its layers and topics.
    static std::map<QString, QStringList> everyView(const Observation& observation) {
        // The same origin for both, which offers the same buttons.
        ClusterFrame frame({Origin::Kind::Snapshot, "cluster"});
        frame.resize(1900, 1100);
        frame.show();
        frame.present(observation);

        std::map<QString, QStringList> views;
        for (const char* name : {"overview", "slots", "nodes", "findings", "evidence", "reshard", "failover",
                                 "members", "hosts"}) {
            frame.showView(name);
            views[name] = textsOf(frame.currentView());
            for (QPushButton* choice : frame.currentView().findChildren<QPushButton*>()) {
                if (choice->isCheckable() && choice->isVisible()) {
                    QTest::mouseClick(choice, Qt::LeftButton);

                    views[name + (" " + choice->text())] = textsOf(frame.currentView());
                }
            }
        }
        return views;
    }

    static void drop(WindowDriver& user, const QMimeData& data) {
        QDragEnterEvent enter({50, 50}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&user.window, &enter);
        QVERIFY(enter.isAccepted());
        QDropEvent dropped({50, 50}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&user.window, &dropped);
    }

private Q_SLOTS:
    void aReopenedSnapshotShowsTheSameFiguresInEveryView() {
        const Scratch scratch;
        WindowDriver user;
        user.open(loadScenario("feature-store").value());
        const Observation live = user.window.cluster()->latest();
        QVERIFY(saveSnapshot(live, scratch.path("moment.json"), {.withKeyNames = true}));
        const auto before = everyView(live);
        const auto after = everyView(loadSnapshot(scratch.path("moment.json")).value());
        QCOMPARE(after.size(), before.size());
        QVERIFY(before.at("nodes").join('|').contains(qs(live.state->nodes().front().name())));
        for (const auto& [view, texts] : before) {
            QVERIFY2(texts.size() > 3, qPrintable(view));
            QCOMPARE(QStringList(view) + after.at(view), QStringList(view) + texts);
        }
    }

    void aPastedListOpensInEveryView() {
        WindowDriver user;
        QGuiApplication::clipboard()->setText("127.0.0.1:7001");
        QTest::keyClick(&user.await("target"), Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(user.text("target"), "127.0.0.1:7001");
        user.click("welcomePaste");
        VERIFY_CONTAINS(user.text("welcomeProblem"), "no list of nodes");

        QGuiApplication::clipboard()->setText(nodeList());
        QTest::keyClick(&user.await("target"), Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(user.text("origin"), "List of nodes, without figures");
        QTRY_VERIFY(user.text("age").starts_with("As of"));
        QCOMPARE(user.text("lock"), "Read-only");
        QCOMPARE(user.text("Memory in use"), "–");
        QCOMPARE(user.text("Nodes up"), "– of 2");
        user.click("showHosts");
        QCOMPARE(user.rows("places"), "");
        for (const char* view : {"Slots", "Nodes", "Findings", "Evidence", "Reshard", "Failover", "Members",
                                 "Hosts", "Operations", "History"}) {
            user.click(QString("show") + view);
            QVERIFY2(!user.says("Waiting") && !user.says("connecting"), view);
        }
        VERIFY_CONTAINS(user.text("noHistory"), "A list of nodes has no history");

        user.click("closeCluster");
        QGuiApplication::clipboard()->setText(nodeList() + QString(40, 'c') +
                                              " 127.0.0.1:7003@17003 master\n");
        user.click("welcomePaste");
        VERIFY_CONTAINS(user.text("welcomeProblem"), "line 3");
    }

    void aFileOrItsTextCanBeDropped() {
        const Scratch scratch;
        WindowDriver user;
        QMimeData file;
        file.setUrls({QUrl::fromLocalFile(qs(scratch.write("nodes.conf", nodeList().toUtf8())))});
        drop(user, file);
        QTRY_VERIFY(user.window.windowTitle().contains("nodes.conf"));
        QMimeData text;
        text.setText(nodeList());
        drop(user, text);
        QTRY_VERIFY(user.window.windowTitle().contains("pasted"));
    }

    void thinnedSeriesAreJoinedButASleepIsNot() {
        ClusterState state{.time = TimePoint(500'000h)};
        Timeline::Frames frames;
        for (int minutes = 20; minutes >= 0; --minutes) {
            frames.push_back(std::make_shared<Frame>(Frame{state.time - minutes * 1min}));
        }
        const auto longestFor = [&](Origin::Kind kind) {
            state.origin.kind = kind;
            return longestStep({std::make_shared<ClusterState>(state), {frames, {}}});
        };
        QVERIFY(longestFor(Origin::Kind::Live) < 1min);
        QVERIFY(longestFor(Origin::Kind::Past) > 1min);
        QVERIFY(longestFor(Origin::Kind::Snapshot) == 3min);
    }
};

SLOTSCOPE_SUITE(HistoryFilesTest)
#include "history_files_test.moc"
