#include "tests/support/made_state.h"
#include "tests/support/suite.h"
#include "tests/support/virtual_cluster.h"
#include "tests/support/window_driver.h"
#include "widgets/parts/data_table.h"

#include <QClipboard>
#include <QSignalSpy>

using namespace slotscope;

class FindingsViewTest : public QObject {
    Q_OBJECT

    static Observation withFindings(std::vector<Finding> findings) {
        ClusterState state = MadeState(3, true).build();
        state.time = TimePoint(1h);
        return {std::make_shared<ClusterState>(state),
                {},
                std::make_shared<Diagnosis>(Diagnosis{std::move(findings)})};
    }

private Q_SLOTS:
    void leadsFromTheOverviewToTheTagsOfAHotSlot() {
        WindowDriver user;
        user.open(*loadScenario("city-tags"));
        user.click("hot-slot");
        QCOMPARE(user.text("findingCode"), "hot-slot");
        user.click("surveyNow");
        user.click("hash-tag-skew");
        VERIFY_CONTAINS(user.text("findingTitle"), "hash tags on 2 shards");
        QVERIFY(user.rows("Hash tags").starts_with("{london}|641|Shard 1|"));
        user.clickRow("Hash tags", "0");
        QCOMPARE(user.text("slotRanges"), "641");
        QVERIFY(user.says("Inside slot 641"));
        QVERIFY(user.rows("Hash tags").starts_with("{london}|"));
    }

    void mutesAndUnmutes() {
        WindowDriver user;
        user.open(*loadScenario("social-graph"));
        user.click("showFindings");
        user.click("fork-headroom");
        const auto counted = [&] {
            const Diagnosis& diagnosis = *user.window.cluster()->latest().diagnosis;
            return std::ranges::count_if(diagnosis.findings,
                                         [](const Finding& finding) {
                                             return finding.code != "fork-headroom" &&
                                                    finding.severity != Severity::Info;
                                         }) -
                   user.await("showFindingsCount").accessibleName().toInt();
        };
        QCOMPARE(counted(), -1);
        user.click("mute");
        QTRY_COMPARE(user.text("mute"), "Unmute");
        QCOMPARE(counted(), 0);
        user.click("mute");
        QTRY_COMPARE(counted(), -1);
        user.click("copyCommand");
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text().toStdString(), "plan add-node");

        QVERIFY(user.window.cluster()->session().setMuted("open-slot", true).has_value());
        user.await("unmute-open-slot").setFocus();
        QTest::keyClick(&user.await("unmute-open-slot"), Qt::Key_Space);
        QTRY_VERIFY(user.window.cluster()->latest().diagnosis->muted.empty());
    }

    void eachRemedyOpensItsGoalFilledIn() {
        using Kind = Remedy::Kind;
        const Observation seen = withFindings({});
        const Shard& shard = seen.state->shards[1];
        const NodeId primary = seen.state->primaryOf(shard).id;
        const QString replica = qs(seen.state->nodes()[shard.replicas.at(0)].id);
        struct Way {
            Kind kind;
            QString view;
            QString control;
            QString picked;
        };
        ClusterFrame frame(seen.state->origin);
        frame.show();
        for (const Way& way : {Way{Kind::Repair, "reshard", "goalRepair"},
                               {Kind::RebalanceByKeys, "reshard", "By keys"},
                               {Kind::RebalanceByMemory, "reshard", "By memory"},
                               {Kind::RebalanceByLoad, "reshard", "By load"},
                               {Kind::Failover, "failover", "replicas", replica},
                               {Kind::RemoveNode, "members", "leaving", qs(primary)},
                               {Kind::AddReplicas, "members", "followed", "2"},
                               {Kind::AddShards, "members", "New shards"},
                               {Kind::Placement, "members", "goalPlacement"}}) {
            frame.present(withFindings({{.code = "planted", .remedy = {way.kind}, .nodes = {primary}}}));
            frame.showView("findings");
            QTest::mouseClick(frame.findChild<QWidget*>("mend"), Qt::LeftButton);
            QCOMPARE(frame.currentView().objectName(), way.view);
            auto controls = frame.currentView().findChildren<QWidget*>(way.control);
            controls.removeIf([](const QWidget* one) { return !one->isVisible(); });
            QVERIFY2(controls.size() == 1, qPrintable(way.control));
            const QWidget* control = controls.front();
            const auto* table = qobject_cast<const DataTable*>(control);
            QVERIFY(table != nullptr ? table->pickedKey() == way.picked
                                     : control->property("checked").toBool());
        }
    }

    void anUncheckedRuleIsNeverAllClear() {
        Observation seen = withFindings({});
        ClusterFrame frame(seen.state->origin);
        frame.show();
        frame.showView("findings");
        const auto says = [&](const QString& words) {
            frame.present(seen);
            return std::ranges::any_of(frame.findChildren<QLabel*>(), [&](const QLabel* label) {
                return label->isVisible() && label->text().contains(words);
            });
        };
        QVERIFY(says("Nothing is wrong"));
        seen.diagnosis =
            std::make_shared<Diagnosis>(Diagnosis{.unchecked = {{"big-key", "MEMORY is denied."}}});
        QVERIFY(!says("Nothing is wrong") && says("Not checked: big-key") && says("MEMORY is denied."));
        seen = withFindings({{.code = "hot-slot", .since = TimePoint(30min), .seen = TimePoint(1h - 12s)}});
        QVERIFY(says("seen 12 s ago"));
    }

    void notifiesOnceAndOnlyFromTheBackground() {
        QWidget window;
        QWidget other;
        FindingAlerts alerts(window);
        const QSignalSpy raised(&alerts, &FindingAlerts::raised);
        const auto bringForward = [](QWidget& widget) {
            widget.show();
            widget.activateWindow();
            waitUntil("it is active", [&] { return widget.isActiveWindow(); });
        };
        const Finding seenFirst{.code = "node-down", .severity = Severity::Critical};
        Finding big{.code = "big-key", .severity = Severity::Warning, .title = "A key is huge"};
        big.evidence.rows.push_back({.name = PrivateName{PrivateName::Kind::Key, "secret"}});
        const Finding muted{.code = "open-slot", .severity = Severity::Critical, .muted = true};
        bringForward(window);
        alerts.follow(withFindings({seenFirst}));
        bringForward(other);
        alerts.follow(withFindings({seenFirst, big, muted}));
        QCOMPARE(raised.size(), 0);
        big.severity = Severity::Critical;
        alerts.follow(withFindings({big}));
        alerts.follow(withFindings({big}));
        QCOMPARE(raised.size(), 1);
        QCOMPARE(raised.front().back().toString(), "A key is huge");
    }

    void aDeadPrimaryNotifiesAndLeadsToItsReplica() {
        WindowDriver user;
        Scenario scenario = smallScenario();
        scenario.nodeTimeout = 10min;
        user.open(scenario);
        const QSignalSpy raised(&user.window.cluster()->alerts(), &FindingAlerts::raised);
        QWidget other;
        other.show();
        other.activateWindow();
        QTRY_VERIFY(other.isActiveWindow());
        const Node primary = user.primaryOf(2);
        const NodeId replica = user.replicaOf(2).id;
        user.window.cluster()->session().withSimulator(
            [&](Simulator& simulator) { simulator.kill(primary.address); });
        user.click("node-down");
        waitUntil("it has notified", [&] { return !raised.empty(); });
        VERIFY_CONTAINS(raised.front().back().toString().toStdString(), primary.name());
        user.click("mend");
        QCOMPARE(user.await<DataTable>("replicas").pickedKey(), qs(replica));
    }

    void theEvidenceAnswersQuestions() {
        WindowDriver user;
        user.open(*loadScenario("social-graph"));
        user.click("showEvidence");
        QTest::keyClicks(&user.await("pastedKeys"), "bar {foo}:1 {foo}:2");
        QVERIFY(user.rows("Keys and their slots").starts_with("{foo}:1|12182|Shard 12|2|\n{foo}:2|"));
        QVERIFY(user.says("fails with CROSSSLOT"));
        user.click("topicMemory");
        user.type("growth", "2");
        const std::string needed =
            QString::fromStdString(user.text("shardsNeeded")).section(' ', -2, -2).toStdString();
        VERIFY_CONTAINS(user.rows("Shards for growth"), "2× today's|" + needed + "|");
        user.type("growth", "lots");
        VERIFY_CONTAINS(user.text("shardsNeeded"), "type a number");
        user.click("topicLimits");
        const std::string rows = user.rows("Connections");
        user.clickRow("Connections", "0");
        const NodeId picked = user.await<DataTable>("nodes").pickedKey().toStdString();
        QVERIFY(rows.starts_with(user.state().topology->find(picked)->name() + "|"));
    }
};

SLOTSCOPE_SUITE(FindingsViewTest)
#include "findings_view_test.moc"
