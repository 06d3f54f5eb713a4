#include "app/gui/export_report.h"
#include "diagnose/topics.h"
#include "tests/support/cli_run.h"
#include "tests/support/made_state.h"
#include "tests/support/suite.h"
#include "tests/support/virtual_cluster.h"
#include "tests/support/window_driver.h"
#include "widgets/charts/slot_map.h"
#include "widgets/charts/time_chart.h"
#include "widgets/export/exportable.h"
#include "widgets/export/table_exhibit.h"
#include "widgets/parts/data_table.h"
#include "widgets/parts/status.h"

#include <QClipboard>
#include <QFileDialog>
#include <QMenu>
#include <QPlainTextEdit>
#include <QProcess>

using namespace slotscope;

class ExportTest : public QObject {
    Q_OBJECT

    static void choose(WindowDriver& user, const QString& name) {
        auto& menu = user.await<QMenu>();
        const QList<QAction*> actions = menu.actions();
        const auto found = std::ranges::find(actions, name, &QAction::objectName);
        if (found == actions.end()) {
            throw std::runtime_error("The menu has no " + name.toStdString());
        }
        QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(*found).center());
    }

    static void fromMenu(WindowDriver& user, const QString& name) {
        user.click("exportMenu");
        choose(user, name);
    }

    static void rightClick(QWidget& widget) {
        const auto* table = qobject_cast<DataTable*>(&widget);
        QTest::mouseClick(table != nullptr ? table->viewport() : &widget, Qt::RightButton);
    }

    static std::string savedAs(WindowDriver& user, const std::string& path) {
        QFile::remove(qs(path));
        user.chooseFile(path);
        user.await<Notice>("notice");
        return Scratch::read(path).toStdString();
    }

    static std::string csvOf(WindowDriver& user, QWidget& widget) {
        const Scratch scratch;
        rightClick(widget);
        choose(user, "saveCsv");
        return savedAs(user, scratch.path("table.csv"));
    }

    static std::string textOfPdf(const std::string& path) {
        QProcess reader;
        reader.start("pdftotext", {"-layout", qs(path), "-"});
        if (!reader.waitForFinished() || reader.exitCode() != 0) {
            throw std::runtime_error("pdftotext cannot read " + path);
        }
        return reader.readAllStandardOutput().toStdString();
    }

    static std::string reportOf(WindowDriver& user) {
        const Scratch scratch;
        fromMenu(user, "saveReport");
        savedAs(user, scratch.path("report.pdf"));
        return textOfPdf(scratch.path("report.pdf"));
    }

    static void findTheTags(WindowDriver& user) {
        user.open(*loadScenario("city-tags"));
        user.click("hot-slot");
        user.click("surveyNow");
        user.click("hash-tag-skew");
    }

    /// Every table on every screen, and the summary and the report, by where each is from.
    static std::map<std::string, std::string> everyText(WindowDriver& user) {
        std::map<std::string, std::string> texts;
        const auto take = [&](const std::string& screen) {
            for (const Exportable& source : exportablesIn(user.window)) {
                std::string& text = texts[screen + "/" + source.title.toStdString()];
                text = source.kind == Exportable::Kind::Table && source.widget->isVisible()
                           ? csvOf(user, *source.widget)
                           : source.title.toStdString();
            }
        };
        ClusterFrame& frame = user.window.cluster()->frame();
        for (const std::string& view : ClusterFrame::viewNames()) {
            frame.showView(qs(view));
            take(view);
        }
        user.click("showEvidence");
        for (const Topic& topic : allTopics() | std::views::reverse) {
            user.click("topic" + qs(topic.name));
            take("evidence");
        }
        user.await<QPlainTextEdit>("pastedKeys").setPlainText("ride:{london}:1 =london");
        take("evidence");
        user.click("showNodes");
        user.clickRow("nodes", user.primaryOf(1).id);
        for (const char* tab : {"Commands", "Errors", "Slow log"}) {
            user.click(tab);
            take("nodes");
        }
        user.click("showFindings");
        const auto diagnosis = user.window.cluster()->latest().diagnosis;
        for (const Finding& finding : diagnosis->findings) {
            Q_EMIT frame.context().navigation.findingWanted(finding.code);
            take(finding.code);
        }
        Q_EMIT frame.context().navigation.slotWanted(keySlot("{london}"));
        for (const char* tab : {"Hash tags", "Biggest keys", "Slow log"}) {
            user.click(tab);
            take("slots");
        }
        fromMenu(user, "copySummary");
        texts["summary"] = QGuiApplication::clipboard()->text().toStdString();
        texts["report"] = reportOf(user);
        return texts;
    }

private Q_SLOTS:
    void noExportHasANameUnlessAsked() {
        WindowDriver user;
        findTheTags(user);
        const auto sample = user.state().slots.sample;
        const auto aliased = everyText(user);
        QVERIFY(aliased.size() > 30);
        for (const auto& [place, text] : aliased) {
            QVERIFY2(text.find("london") == std::string::npos, (place + text).c_str());
            for (const auto& [slot, seen] : sample->slots) {
                for (const SlotSample::Key& key : seen.biggest) {
                    QVERIFY2(text.find(key.name) == std::string::npos, (place + text).c_str());
                }
            }
        }
        fromMenu(user, "keepKeyNames");
        QCOMPARE(user.text("exportMenu"), "Export with key names");
        const auto named = everyText(user);
        for (const char* place : {"summary", "report", "evidence/Hash tags", "evidence/Keys and their slots",
                                  "hash-tag-skew/Hash tags", "slots/Hash tags", "slots/Biggest keys"}) {
            VERIFY_CONTAINS(named.at(place), "london");
            VERIFY_CONTAINS(aliased.at(place), "tag-");
        }
        VERIFY_CONTAINS(named.at("evidence/Keys and their slots"), "\n'=london,");
    }

    void aNodesTablesHideKeysAndScriptErrors() {
        ClusterState state = MadeState(3, true).build();
        NodeStatus& status = state.statuses.front();
        SlowCommand slow;
        slow.key = "ride:{london}";
        status.slowLog = std::make_shared<std::vector<SlowCommand>>(1, slow);
        status.lastInfo = std::make_shared<Info>("errorstat_london:count=1\n");
        auto rates = std::make_shared<Rates>();
        rates->errorCodes.push_back({"london", 1});
        status.rates = rates;
        const Observation shown{std::make_shared<ClusterState>(state)};
        DataTable table({}, {}, {{"Key"}, {"Error"}});
        table.setRows({{"0", 0, {{"ride:{london}"}, {"london"}}}});
        for (const bool names : {false, true}) {
            const Exhibit::Row line = exportedExhibit(table, shown, names).rows.at(0);
            QCOMPARE(line.name.value_or(PrivateName()).bytes, names ? "ride:{london}" : "key-1{tag-1}");
            QCOMPARE(line.cells.at(0).text, "script-error-1");
        }
    }

    void tablesAndSeriesHavePlainNumbers() {
        WindowDriver user;
        user.open(*loadScenario("feature-store"));
        const QStringList shards = qs(csvOf(user, user.await("shards"))).split('\n');
        QVERIFY(shards[0].endsWith("Shard,Primary,Stands out,Replicas up,Slots,Keys,Memory,Throughput"));
        QCOMPARE(shards[1].section(',', 4, 4).toInt(), user.primaryOf(1).slots.size());
        QVERIFY(shards[1].section(',', 6, 6).toDouble() > kMiB);
        const std::string series =
            csvOf(user, *user.await<TimeChart>("Memory").findChildren<QWidget*>().back());
        VERIFY_CONTAINS(series, "time,Shard 1 memory,Shard 2 memory,Shard 3 memory\n20");
        QCOMPARE(std::ranges::count(csvOf(user, user.await<SlotMap>()), '\n'), kSlotCount + 1);
    }

    void everyChartAndHeatmapIsAPicture() {
        const Scratch scratch;
        WindowDriver user;
        user.open(*loadScenario("feature-store"));
        QStringList titles;
        for (const char* view : {"showOverview", "showSlots"}) {
            user.click(view);
            for (const Exportable& source : exportablesIn(user.window)) {
                if (source.kind == Exportable::Kind::Table) {
                    continue;
                }
                titles << source.title;
                QGuiApplication::clipboard()->clear();
                QTest::keyClick(source.widget, Qt::Key_F10, Qt::ShiftModifier);
                QTest::keyClick(&user.await<QMenu>(), Qt::Key_C);
                const QImage copied = QGuiApplication::clipboard()->image();
                QVERIFY(copied.height() > 2 * source.widget->height());
                rightClick(*source.widget);
                choose(user, "savePicture");
                savedAs(user, scratch.path("picture.png"));
                const QImage saved(qs(scratch.path("picture.png")));
                QCOMPARE(saved.width(), copied.width());
                QVERIFY(saved.convertToFormat(QImage::Format_Indexed8).colorCount() > 50);
            }
        }
        QCOMPARE(titles.join('|'), "Slots · Keys|Load by shard · Throughput|Load by shard · Memory|"
                                   "16,384 slots · Keys|Over time · keys of every slot · Level · 5 min");
    }

    void aRightDragOpensNoMenu() {
        WindowDriver user;
        user.open(smallScenario());
        auto& map = user.await<SlotMap>();
        QTest::mousePress(&map, Qt::RightButton, {}, {80, 40});
        QTest::mouseRelease(&map, Qt::RightButton, {}, {80, 90});
        QVERIFY(user.shown<QMenu>() == nullptr);
    }

    void theReportTellsOfAMove() {
        WindowDriver user;
        user.open(smallScenario());
        user.checkMove("0-9", 2);
        user.click("next");
        VERIFY_CONTAINS(user.outcome(), "Done");
        const std::string report = reportOf(user);
        for (const char* words : {"Simulated data", "Load by shard", "Findings", "Move 10 slots",
                                  "Done · started", "Shard 3", "Page 1 of"}) {
            VERIFY_CONTAINS(report, words);
        }
        VERIFY_CONTAINS(report, user.primaryOf(3).name());
        QCOMPARE(currentScheme(), Scheme::Dark);
    }

    void aComparedTableNamesBothSides() {
        WindowDriver user;
        user.open(smallScenario());
        user.click("showHistory");
        user.await("growthMap");
        const QStringList lines = qs(csvOf(user, user.await<DataTable>("Growth by shard"))).split('\n');
        QVERIFY(lines.at(0).contains("Compared from,Compared to"));
        QCOMPARE(lines.at(1).count(qs(user.state().origin.name)), 2);
    }

    void aLongReportRepeatsItsHeadingsAndKeepsTextAsText() {
        const Scratch scratch;
        applyScheme(Scheme::Dark);
        ClusterState state = MadeState(200, true).build();
        state.origin = {Origin::Kind::Past, "<b>a&amp;b</b><!--"};
        const auto diagnosis = std::make_shared<Diagnosis>();
        for (int index = 0; index < 40; ++index) {
            diagnosis->findings.push_back(
                {.severity = Severity::Info,
                 .title = "Its title",
                 .advice = "Its advice",
                 .evidence = {.headings = {"Its heading"}, .rows = {{{{"Its row"}}}}}});
        }
        const PdfReport report({std::make_shared<ClusterState>(state), {}, diagnosis}, false);
        VERIFY_OK(report.save({}, {{.text = "Recorded earlier"}}, scratch.path("long.pdf")));
        const QString text = qs(textOfPdf(scratch.path("long.pdf")));
        const QStringList pages = text.split('\f', Qt::SkipEmptyParts);
        QVERIFY(pages.size() > 4 && text.contains("Recorded earlier"));
        for (const char* words : {"Its title", "Its row", "Its advice"}) {
            QCOMPARE(text.count(words), 40);
        }
        QCOMPARE(pages.front().count("<b>a&amp;b</b><!--"), 2);
        QVERIFY(pages.front().contains("A past moment"));
        QCOMPARE(text.count(QRegularExpression(R"(Shard \d+ +\d)")), 200);
        QVERIFY(pages.back().contains("Replicas up"));
        QVERIFY(pages.back().contains(QString("Page %1 of %1").arg(pages.size())));
    }

    void aFailureIsReportedAndSparesTheFile() {
        const Scratch scratch;
        WindowDriver user;
        user.open(smallScenario());
        fromMenu(user, "saveSnapshot");
        const std::string snapshot = savedAs(user, scratch.path("moment.json"));
        user.window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&user.window));
        QTest::keyClick(&user.window, Qt::Key_P, Qt::ControlModifier);
        user.await<QFileDialog>().setOption(QFileDialog::DontConfirmOverwrite);
        user.chooseFile(scratch.path("moment.json"));
        VERIFY_CONTAINS(user.text("notice"), "which a report will not replace");
        QCOMPARE(Scratch::read(scratch.path("moment.json")).toStdString(), snapshot);
    }
};

SLOTSCOPE_SUITE(ExportTest)
#include "export_test.moc"
