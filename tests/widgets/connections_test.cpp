#include "app/gui/connection_forms.h"
#include "app/session/saved_connections.h"
#include "tests/support/cli_run.h"
#include "tests/support/live_server.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"

#include <QSettings>

#include <filesystem>
#include <fstream>

using namespace slotscope;

class ConnectionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() { std::filesystem::remove(connectionsFile()); }

    void oneIsSavedRenamedAndRemoved() {
        VERIFY_OK(saveConnection({{{"127.0.0.1", 7100}}, {.profile = {"staging", "amber"}}}));
        WindowDriver user;
        user.click("newConnection");
        QVERIFY(!user.enabled("saveConnection"));
        user.click("saveAndConnect");
        VERIFY_CONTAINS(user.text("connectionProblem"), "Type the address");
        user.type("address", "rediss://monitor:s3cret@localhost:7000");
        user.type("connectionName", "no good");
        user.click("saveConnection");
        VERIFY_CONTAINS(user.text("connectionProblem"), "letters, digits");
        user.type("connectionName", "staging");
        user.click("saveConnection");
        VERIFY_CONTAINS(user.text("connectionProblem"), "Another connection");
        user.type("connectionName", "prod");
        user.click("Red");
        user.click("readOnlyConnection");
        user.click("saveConnection");
        user.await("@prod");
        user.photograph("welcome");
        QVERIFY(user.says("localhost:7000 · TLS") && user.says("Read-only"));
        QVERIFY(!Scratch::read(connectionsFile()).contains("s3cret"));
        LinkOptions expected{.credentials = {"monitor"},
                             .tls = {true},
                             .profile = {"prod", "red", true, Profile::Password::Ask}};
        QVERIFY(findConnection("prod")->link == expected);

        user.click("edit@prod");
        user.type("connectionName", "prod-eu");
        user.click("saveConnection");
        user.await("@prod-eu");
        expected.profile.name = "prod-eu";
        QVERIFY(findConnection("prod-eu")->link == expected && !findConnection("prod"));

        user.click("remove@prod-eu");
        user.click("agree");
        QTRY_VERIFY(user.shown("@prod-eu") == nullptr);
        QCOMPARE(listConnections()->size(), 1);
    }

    void editingKeepsEveryOption() {
        const LiveTarget saved{{{"127.0.0.1", 7000}, {"::1", 7001}},
                               {{"operator"},
                                9s,
                                {true, "/ca", "/cert", "/key", "node.test", true},
                                {"me@localhost:2222", "/config"},
                                {{{"127.0.0.2", 0}, {"127.0.0.3", 0}}},
                                {"all", "purple", true, Profile::Password::Keychain}}};
        VERIFY_OK(saveConnection(saved));
        WindowDriver user;
        user.click("edit@all");
        user.click("Blue");
        user.click("saveConnection");
        QTRY_COMPARE(findConnection("all")->link.profile.colour, "blue");
        LiveTarget found = *findConnection("all");
        found.link.profile.colour = "purple";
        QVERIFY(found.seeds == saved.seeds && found.link == saved.link);
    }

    void aTestNamesTheStepThatFails() {
        WindowDriver user;
        user.type("target", fmt::format("127.0.0.1:{}", freePort()));
        user.click("newConnection");
        user.click("testConnection");
        QTRY_COMPARE(user.text("trialVerdict"), "Failed at: TCP");
        user.type("address", "127.0.0.1:1");
        QVERIFY(!user.says("Failed at"));
    }

    void aDamagedFileIsReported() {
        std::filesystem::create_directories(connectionsFile().parent_path());
        std::ofstream(connectionsFile()) << "{";
        WindowDriver user;
        VERIFY_CONTAINS(user.text("welcomeProblem"), "connections.json");
    }

    void theMapGuessesOnlyWherePortsTellNodesApart() {
        const LiveTarget seed{{{"nat.test", 7000}}, {.map = {{{"10.0.0.9", 7009}, {"nat.test", 9}}}}};
        const std::vector<std::string> expected{"10.0.0.9:7009=nat.test:9", "10.0.0.5:7001=nat.test:7001",
                                                "10.0.0.6:6379=", "10.0.0.7:6379="};
        QCOMPARE(
            formToMap(seed, {{"10.0.0.5", 7001}, {"10.0.0.6", 6379}, {"10.0.0.7", 6379}, {"10.0.0.9", 7009}})
                .mapRules,
            expected);
    }

    void theEnvironmentsPasswordNeverReachesTheKeychain() {
        const LiveTarget before{{{"localhost", 7000}}, {.credentials = {"default", "other", true}}};
        ConnectionForm form = formOf(before);
        QCOMPARE(form.link.credentials.password, "");
        QVERIFY(readForm(form, before)->link.credentials == before.link.credentials);
        form.link.profile = {"prod", "", false, Profile::Password::Keychain};
        VERIFY_CONTAINS(errorOf(readForm(form, before)), "Type the password");
    }

    void onlyAWindowThatRemembersStoresItsPlace() {
        QVERIFY(WindowDriver().window.close());
        QVERIFY(!QSettings().contains("window/geometry"));
        MainWindow first;
        first.rememberPlace();
        first.show();
        first.setGeometry(30, 60, 700, 480);
        QVERIFY(first.close());
        MainWindow second;
        second.rememberPlace();
        QCOMPARE(second.geometry(), first.geometry());
    }
};

SLOTSCOPE_SUITE(ConnectionsTest)
#include "connections_test.moc"
