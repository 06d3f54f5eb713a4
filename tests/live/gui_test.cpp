#include "app/session/saved_connections.h"
#include "tests/live/reach.h"
#include "tests/support/steady_writer.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "widgets/parts/text.h"

#include <QPlainTextEdit>

using namespace slotscope;

class GuiTest : public QObject {
    Q_OBJECT

    Scratch m_folder;

private Q_SLOTS:
    void initTestCase() {
        // Never the user's own keychain.
        qputenv("DBUS_SESSION_BUS_ADDRESS", ("unix:path=" + m_folder.path("no-bus")).c_str());
    }

    void anAclUserSetsUpMutualTlsAndReshards() {
        const Certificates files;
        LiveCluster cluster(
            ServerBuild::debian(),
            {.replicasEach = 0, .server = {.password = "admin", .tlsArguments = files.serverArguments()}});
        for (int index = 0; index < cluster.size(); ++index) {
            addDocumentedUsers(cluster[index], ServerBuild::debian(), "s3cret");
        }
        cluster.fill(2000);
        WindowDriver user;
        const auto test = [&] {
            user.click("testConnection");
            waitUntil("the test has ended", [&] { return user.text("trialVerdict") != "Testing…"; });
            return user.text("trialVerdict");
        };
        user.type("target", cluster[0].tlsAddress().toString());
        user.click("newConnection");
        QCOMPARE(test(), "Failed at: TLS");
        QVERIFY(user.says("“Use TLS”"));
        user.click("useTls");
        user.type("caFile", files.path("other-ca.crt"));
        user.type("certFile", files.path("client.crt"));
        user.click("choose:keyFile");
        user.chooseFile(files.path("client.key"));
        QCOMPARE(test(), "Failed at: TLS");
        QVERIFY(user.says("not signed by a trusted CA") && user.says("Login: not tried") && !user.says("--"));
        user.photograph("connection-failed");
        user.type("caFile", files.path("ca.crt"));
        user.type("user", "monitor");
        user.type("password", "wrong");
        QCOMPARE(test(), "Failed at: Login");
        user.type("password", "s3cret");
        user.click("withPlans");
        QCOMPARE(test(), "Failed at: Permissions");
        QVERIFY(user.says("Grant +cluster|setslot on 3 nodes"));
        user.photograph("connection-grants");
        user.type("user", "operator");
        QCOMPARE(test(), "Every step passed.");

        user.type("connectionName", "prod");
        user.click("Red");
        user.click("saveAndConnect");
        user.waitForData();
        QCOMPARE(user.text("clusterName"), "prod");
        VERIFY_CONTAINS(user.text("notice"), "asked for each time");
        QVERIFY(!Scratch::read(connectionsFile()).contains("s3cret"));

        user.click("closeCluster");
        user.click("@prod");
        QCOMPARE(user.text("user"), "operator");
        user.photograph("login");
        user.type("password", "s3cret");
        user.click("agree");
        user.waitForData();
        user.checkMove("0-99", 2);
        user.acceptRisks();
        QCOMPARE(user.text("next"), "Apply to prod");
        user.photograph("prod");
        user.click("unlock");
        user.click("next");
        QCOMPARE(user.outcome(), "Done and verified");
        QCOMPARE(cluster.ownerOf(99).id(), cluster[1].id());
        QCOMPARE(cluster.missingFromFill(2000), 0);
        QVERIFY(user.shown("connectionBanner") == nullptr);
    }

    void unreachedAddressesAreMappedFromTheBanner() {
        LiveCluster cluster(ServerBuild::debian(), {.replicasEach = 0});
        QStringList rules;
        for (const int index : {1, 2}) {
            const std::string closed = std::to_string(freePort());
            cluster[index].call({"CONFIG", "SET", "cluster-announce-port", closed,
                                 "cluster-announce-bus-port",
                                 std::to_string(cluster[index].address().port + 10000)});
            waitUntil("the seed knows the port", [&] {
                return cluster[0].call({"CLUSTER", "NODES"}).text.find(":" + closed + "@") !=
                       std::string::npos;
            });
            rules << qs("127.0.0.1:" + closed + "=");
        }
        WindowDriver user;
        user.connectTo(cluster.target());
        VERIFY_CONTAINS(user.text("connectionBanner"), "Behind Docker");
        QVERIFY(!user.says("--map"));
        user.photograph("unreached");
        user.click("mendConnection");
        auto& map = user.await<QPlainTextEdit>("addressMap");
        const QStringList offered = map.toPlainText().split('\n');
        QVERIFY(std::ranges::is_permutation(offered, rules));
        user.click("saveAndConnect");
        VERIFY_CONTAINS(user.text("connectionProblem"), "is not a mapping");
        map.setPlainText(rules[0] + qs(cluster[1].address().toString()) + "\n" + rules[1] +
                         qs(cluster[2].address().toString()));
        user.click("saveAndConnect");
        waitUntil("every node answers", [&] { return user.text("Nodes up") == "3 of 3"; });
        QVERIFY(user.shown("connectionBanner") == nullptr);
    }

    void refusalsNameTheirGrantAndAChangedPasswordIsAskedFor() {
        LiveCluster cluster(ServerBuild::debian(), {.replicasEach = 0});
        for (int index = 0; index < cluster.size(); ++index) {
            cluster[index].call({"ACL", "SETUSER", "viewer", "on", ">first", "~*", "+@all", "-slowlog"});
        }
        WindowDriver user;
        user.connectTo("redis://viewer:first@" + cluster.target());
        QCOMPARE(user.text("connectionBanner"), "1 command is refused. Lost: slow commands.");
        user.click("mendConnection");
        QTRY_VERIFY(user.says("Grant +slowlog|get on 3 nodes"));
        user.click("decline");

        for (int index = 0; index < cluster.size(); ++index) {
            cluster[index].call({"ACL", "SETUSER", "viewer", "resetpass", ">second", "+slowlog"});
            cluster[index].call({"CLIENT", "KILL", "USER", "viewer"});
        }
        waitUntil("the login is refused", [&] { return user.says("3 nodes refuse the login"); });
        QCOMPARE(user.text("health"), "3 nodes without figures");
        QVERIFY(user.window.cluster()->latest().diagnosis->find("node-down") == nullptr);
        QCOMPARE(user.window.height(), 720);
        user.click("mendConnection");
        user.type("password", "second");
        user.click("agree");
        waitUntil("every node answers", [&] { return user.text("Nodes up") == "3 of 3"; });
        user.click("closeCluster");
        QCOMPARE(user.text("target"), "");
    }

    void savingAsReadOnlyTakesEffectAtOnce() {
        LiveCluster cluster(ServerBuild::debian(), {.replicasEach = 0});
        WindowDriver user;
        user.connectTo(cluster.target());
        user.click("editConnection");
        user.type("connectionName", "own");
        user.click("readOnlyConnection");
        user.click("saveConnection");
        waitUntil("it is read-only", [&] { return user.text("lock") == "Read-only"; });
        user.click("editConnection");
        QVERIFY(user.await("readOnlyConnection").property("checked").toBool());
        user.click("decline");
        VERIFY_OK(removeConnection("own"));
    }

    void theLaunchOptionsAreForTheFirstAddressAlone() {
        LiveCluster cluster(ServerBuild::debian(), {.replicasEach = 0, .server = {.password = "sesame"}});
        WindowDriver user({.credentials = {.password = "sesame"}});
        for (int time = 0; time < 2; ++time) {
            user.connectTo(cluster.target());
            user.click("closeCluster");
        }
        user.type("target", cluster[1].address().toString());
        user.click("connect");
        user.await("password");
        QVERIFY(user.window.cluster() == nullptr);
    }

    void aReadOnlyConnectionStaysLockedBesideAnUnlockedOne() {
        LiveCluster cluster(ServerBuild::debian(), {.replicasEach = 0});
        VERIFY_OK(saveConnection({{cluster[0].address()}, {.profile = {"watch", "green", true}}}));
        WindowDriver user;
        user.click("@watch");
        user.waitForData();
        QCOMPARE(user.text("lock"), "Read-only");
        QVERIFY(!user.enabled("lock") && user.await("lock").toolTip().contains("saved as read-only"));
        QCOMPARE(user.await("environment").grab().toImage().pixelColor(2, 10), colorOf(Token::Good));

        user.click("newWindow");
        MainWindow& second = user.otherWindow();
        second.open(LiveTarget{{cluster[0].address()}});
        waitUntil("it is open", [&] { return second.cluster() != nullptr; });
        QTest::mouseClick(second.findChild<QWidget*>("lock"), Qt::LeftButton);
        QCOMPARE(second.cluster()->frame().context().lock.state(), OperationLock::State::Unlocked);

        user.click("showReshard");
        VERIFY_CONTAINS(user.text("readOnly"), "read-only connection");
        user.type("slotRanges", "0-99");
        user.clickRow("targets", "2");
        user.click("next");
        QCOMPARE(user.text("Slots to move"), "100");
        QVERIFY(!user.enabled("next"));
        QVERIFY(second.close());
    }

    void bothGuidesWorkUnderWrites_data() { addServerRows(); }
    void bothGuidesWorkUnderWrites() {
        FETCH_SERVER();
        LiveCluster cluster(build);
        cluster.fill(20'000);
        WindowDriver user;
        user.connectTo(cluster.target());
        QCOMPARE(user.text("Keys stored"), "20.0K");
        SteadyWriter writer(cluster);

        user.checkMove("0-499", 2);
        user.acceptRisks();
        QCOMPARE(user.text("next"), "Apply to " + cluster.target());
        QVERIFY(!user.enabled("next"));
        user.click("unlock");
        user.click("next");
        QCOMPARE(user.outcome(), "Done and verified");
        QCOMPARE(user.text("lock"), "Locked");
        QCOMPARE(cluster.ownerOf(499).id(), cluster[1].id());

        user.checkFailover(cluster[3].id());
        QVERIFY(!user.enabled("next"));
        user.click("lock");
        user.click("next");
        QCOMPARE(user.outcome(), "Done and verified");
        QCOMPARE(cluster[3].infoField("role"), "master");

        QCOMPARE(writer.finish(), "");
        cluster.waitUntilSettled();
        QCOMPARE(cluster.checkProblems(), "");
    }

    void asksForThePasswordWhenOneIsNeeded() {
        LiveCluster cluster(ServerBuild::debian(), {.replicasEach = 0, .server = {.password = "sesame"}});
        WindowDriver user;
        user.type("target", cluster.target());
        user.click("connect");
        user.type("password", "wrong");
        user.click("agree");
        VERIFY_CONTAINS(user.text("welcomeProblem"), "refused the login");
        user.type("password", "sesame");
        user.click("agree");
        user.waitForData();
        QCOMPARE(user.text("health"), "Healthy");

        user.click("Traffic");
        QCOMPARE(user.text("metricNote"), user.state().slots.traffic.note());
    }
};

SLOTSCOPE_SUITE(GuiTest)
#include "gui_test.moc"
