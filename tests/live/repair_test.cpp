#include "tests/support/cli_run.h"
#include "tests/support/live_cluster.h"
#include "tests/support/suite.h"
#include "tests/support/waiting.h"

namespace slotscope {

using namespace std::string_literals;

class RepairTest : public QObject {
    Q_OBJECT

    /// Does parts of a move by hand, on the slot of a hash tag.
    struct Hands {
        LiveServer& source;
        LiveServer& target;

        static void run(LiveServer& server, const Command& command) {
            QCOMPARE(server.call(command).text, "OK"s);
        }
        static std::string slot(const std::string& tag) { return std::to_string(keySlot(tag)); }
        static void stabilise(LiveServer& server, const std::string& tag) {
            run(server, {"CLUSTER", "SETSLOT", slot(tag), "STABLE"});
        }
        void import(const std::string& tag) const {
            run(target, {"CLUSTER", "SETSLOT", slot(tag), "IMPORTING", source.id()});
        }
        void migrate(const std::string& tag) const {
            run(source, {"CLUSTER", "SETSLOT", slot(tag), "MIGRATING", target.id()});
        }
        void carry(const std::string& key, const char* flag) const {
            run(source, {"MIGRATE", target.address().host, std::to_string(target.address().port), key, "0",
                         "5000", flag});
        }
        void halfMove(const std::string& tag) const {
            import(tag);
            migrate(tag);
            carry(tag + "1", "REPLACE");
            carry(tag + "2", "REPLACE");
        }
    };

private Q_SLOTS:
    void mendsWhatOtherToolsLeave_data() { addServerRows(); }
    void mendsWhatOtherToolsLeave() {
        FETCH_SERVER()
        LiveCluster cluster(build, {.replicasEach = 0});
        // All in the first primary's slots.
        const std::array<std::string, 6> tags{"{b}", "{f}", "{j}", "{n}", "{s}", "{w}"};
        for (const std::string& tag : tags) {
            cluster.fill(20, 10, tag);
        }
        Hands hands{cluster[0], cluster[1]};
        hands.import(tags[0]);
        hands.migrate(tags[1]);
        hands.halfMove(tags[2]);
        Command wideHash{"HSET", tags[3] + "hash"};
        for (int field = 0; field < 2000; ++field) {
            wideHash.push_back(std::to_string(field));
        }
        cluster[0].call(wideHash);
        hands.halfMove(tags[3]);
        hands.carry(tags[3] + "hash", "COPY");
        hands.carry(tags[3] + "7", "COPY");
        hands.halfMove(tags[4]);
        hands.stabilise(cluster[0], tags[4]);
        hands.halfMove(tags[5]);
        hands.stabilise(cluster[0], tags[5]);
        // Redis 8 hides, and then drops, the keys of a slot that it neither owns nor imports.
        if (build.name != "redis-8.8") {
            hands.stabilise(cluster[1], tags[5]);
        }
        cluster[2].call({"CLUSTER", "DELSLOTS", "16000"});

        VERIFY_EXITS(planAndApply(cluster.target(), {"move", "--slots", "0", "--to", cluster[2].id()}), 1,
                     "repair the cluster");
        VERIFY_RUNS(planAndApply(cluster.target(), {"repair"}));
        QCOMPARE(cluster.checkProblems(), ""s);
        for (const std::string& tag : tags) {
            QCOMPARE(cluster.missingFromFill(20, tag), 0);
        }
        QCOMPARE(cluster.keyCount(), 121);
        VERIFY_EXITS(cli({"plan", "repair", cluster.target()}), 0, "No slot is open");
    }

    void aDifferingValueIsNeverDiscardedUnasked_data() { addServerRows(); }
    void aDifferingValueIsNeverDiscardedUnasked() {
        FETCH_SERVER()
        LiveCluster cluster(build, {.replicasEach = 0});
        Hands hands{cluster[0], cluster[1]};
        for (const std::string tag : {"{b}", "{f}"}) {
            cluster.fill(20, 10, tag);
            cluster.route({{"SET", tag + "7", "old"}});
            hands.halfMove(tag);
            hands.carry(tag + "7", "COPY");
            cluster[0].call({"SET", tag + "7", "new"});
            // One is finished on the target; the other, with a second importer, is brought back.
            if (tag == "{f}") {
                Hands{cluster[0], cluster[2]}.import(tag);
            }
            VERIFY_EXITS(planAndApply(cluster.target(), {"repair"}), 1, "Key: " + tag + "7");
            QCOMPARE(cluster[0].call({"GET", tag + "7"}).text, "new"s);
            QCOMPARE(cluster[1].client().callAll({{"ASKING"}, {"GET", tag + "7"}})[1].text, "old"s);
            VERIFY_RUNS(planAndApply(cluster.target(), {"repair"}, {"--accept", "key-conflict"}));
            QCOMPARE(cluster.route({{"GET", tag + "7"}})[0].text, "new"s);
            QCOMPARE(cluster.missingFromFill(20, tag), 0);
        }
        QCOMPARE(cluster.keyCount(), 40);
    }

    void aRunningReshardIsNotRepaired_data() { addServerRows(); }
    void aRunningReshardIsNotRepaired() {
        FETCH_SERVER()
        LiveCluster cluster(build, {.replicasEach = 0});
        cluster.fill(300'000, 10);
        QProcess reshard;
        reshard.setStandardOutputFile(QProcess::nullDevice());
        reshard.start(build.cli, {"--cluster", "reshard", cluster.target().c_str(), "--cluster-from",
                                  cluster[0].id().c_str(), "--cluster-to", cluster[1].id().c_str(),
                                  "--cluster-slots", "5400", "--cluster-pipeline", "1", "--cluster-yes"});
        waitUntil("a slot has moved", [&] { return cluster.ownerOf(0).id() == cluster[1].id(); });
        VERIFY_EXITS(cli({"plan", "repair", cluster.target()}), 1, "moved so far");
        VERIFY_EXITS(cli({"watch", cluster.target(), "--count", "1", "--interval", "0.3"}), 0,
                     "Resharding: ");
        QCOMPARE(reshard.state(), QProcess::Running);
        reshard.kill();
        reshard.waitForFinished();
        VERIFY_RUNS(planAndApply(cluster.target(), {"repair"}));
        QCOMPARE(cluster.checkProblems(), ""s);
        QCOMPARE(cluster.missingFromFill(300'000), 0);
    }
};

SLOTSCOPE_SUITE(RepairTest)

} // namespace slotscope

#include "repair_test.moc"
