#include "cluster/health.h"
#include "diagnose/diagnose.h"
#include "monitor/monitor.h"
#include "plan/loss.h"
#include "series/privacy.h"
#include "store/document.h"
#include "store/history/history.h"
#include "store/journal.h"
#include "store/labels_file.h"
#include "store/mutes_file.h"
#include "store/snapshot.h"
#include "tests/support/cli_run.h"
#include "tests/support/made_state.h"
#include "tests/support/shown_figures.h"
#include "tests/support/suite.h"
#include "tests/support/virtual_cluster.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <ranges>

namespace slotscope {

using namespace std::string_literals;

class SnapshotTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    static std::string nodesFile(const char* name) {
        return Scratch::read(SLOTSCOPE_FIXTURES_DIR "/nodes/"s + name).toStdString();
    }

    static std::string codesOf(const Result<Observation>& seen) {
        return seen ? fmt::format(
                          "{}",
                          fmt::join(seen->diagnosis->findings | std::views::transform(&Finding::code), ","))
                    : errorOf(seen);
    }

private Q_SLOTS:
    void everyViewShowsTheSameFigures_data() {
        QTest::addColumn<QString>("scenario");
        for (const char* scenario : {"feature-store", "city-tags", "social-graph"}) {
            QTest::newRow(scenario) << scenario;
        }
    }
    void everyViewShowsTheSameFigures() {
        QFETCH(QString, scenario);
        VirtualCluster cluster(loadScenario(scenario.toStdString()).value());
        Observation live;
        Monitor monitor(
            cluster.network, [&](Observation observation) { live = std::move(observation); }, 5s);
        monitor.setMuted({"idle-replicas"});
        cluster.loop.clock().advance(70s);
        cluster.simulator.kill(cluster.simulator.addresses().back());
        cluster.loop.clock().advance(10s);
        QVERIFY(!live.diagnosis->findings.empty() && !live.state->slots.sample->slots.empty());

        for (const bool withKeyNames : {true, false}) {
            VERIFY_OK(saveSnapshot(live, m_scratch.path("a"), {withKeyNames}));
            Observation stored = loadSnapshot(m_scratch.path("a")).value();
            const Observation expected = withKeyNames ? live : withAliases(live);
            QCOMPARE(shownFigures(stored), shownFigures(expected));
            QCOMPARE(seriesCsv(stored.timeline), seriesCsv(live.timeline));
            QCOMPARE(slotsCsv(*stored.state), slotsCsv(*live.state));
            QCOMPARE(stored.timeline.slotFrames().size(), live.timeline.slotFrames().size());
            QVERIFY(*stored.timeline.slotFrames()[3][SlotFrame::Layer::Keys].slots ==
                    *live.timeline.slotFrames()[3][SlotFrame::Layer::Keys].slots);
            // The rules read nearly every field, so they notice one that was left behind.
            stored.diagnosis = std::make_shared<Diagnosis>(diagnose(*stored.state, stored.timeline));
            QCOMPARE(diagnosisText(stored),
                     diagnosisText({expected.state,
                                    {},
                                    std::make_shared<Diagnosis>(diagnose(*expected.state, live.timeline))}));
        }
    }

    void anAliasIsTheSameEverywhere() {
        ClusterState state = MadeState().build();
        KeySample sample;
        sample.slots[7].add("plain", 5);
        sample.slots[7].add("cart:{alice}", 9);
        state.slots.sample = std::make_shared<KeySample>(sample);
        state.statuses[0].slowLog =
            std::make_shared<std::vector<SlowCommand>>(1, SlowCommand{{}, 1s, "get", "plain"});
        Exhibit evidence{.nameHeading = "Tag",
                         .rows = {{.name = PrivateName{PrivateName::Kind::Tag, "alice"}}}};
        const Observation seen{std::make_shared<ClusterState>(state),
                               {},
                               std::make_shared<Diagnosis>(Diagnosis{{{.evidence = evidence}}})};

        const Observation aliased = withAliases(seen);
        const SlotSample& slot = aliased.state->slots.sample->slots.at(7);
        QCOMPARE(slot.biggest[0].name + " " + slot.biggest[1].name + " " + slot.tags[0].name,
                 "key-1{tag-1} key-2 tag-1"s);
        QCOMPARE(aliased.state->statuses[0].slowLog->front().key, "key-2"s);
        QCOMPARE(aliased.diagnosis->findings[0].evidence.rows[0].name->shown(), "{tag-1}"s);
        evidence.rows.push_back({.name = PrivateName{PrivateName::Kind::Key, "plain"}});
        QCOMPARE(exhibitCsv(evidence, seen), "Tag\ntag-1\nkey-2\n"s);
        QCOMPARE(exhibitCsv(evidence, seen, true), "Tag\nalice\nplain\n"s);
    }

    void csvIsSafeInASpreadsheet() {
        QCOMPARE(tableCsv({"=a", "b"}, {{"@SUM(1)", "-5"}, {" +cmd|x", "say \"hi\", you"}, {"a;=b", "-inf"}}),
                 "'=a,b\n'@SUM(1),-5\n' +cmd|x,\"say \"\"hi\"\", you\"\n\"a;=b\",'-inf\n"s);
        const Exhibit exhibit{
            "", {"Size", "Rate"}, "Share", {}, {}, {{{{"≈ 1 KiB", 1024}, {formatRate({})}}, 0.5}}};
        QCOMPARE(exhibitCsv(exhibit, {}, true), "Size,Rate,Share,Estimated\n1024,,0.5,Size\n"s);
        const auto columns = std::make_shared<Columns>(Columns{{SeriesKey::cluster(Metric::Ops), 0}});
        Timeline timeline;
        timeline.append(Frame{TimePoint(1s), columns, {0.1F}, {2}});
        timeline.append(Frame{TimePoint(2s), columns, {std::nanf("")}});
        QCOMPARE(
            seriesCsv(timeline),
            "time,cluster ops min,cluster ops max\n1970-01-01T00:00:01.000Z,0.1,2\n1970-01-01T00:00:02.000Z,,\n"s);
    }

    void everyNodesFileGivesItsExpectedResult() {
        const QJsonObject files = QJsonDocument::fromJson(nodesFile("expected.json").c_str()).object();
        QCOMPARE(files.size(), 11);
        for (const QString& name : files.keys()) {
            const QJsonObject expected = files[name].toObject();
            const auto seen = loadSnapshot(SLOTSCOPE_FIXTURES_DIR "/nodes/" + name.toStdString());
            if (expected.contains("refused")) {
                VERIFY_CONTAINS(errorOf(seen), expected["refused"].toString().toStdString());
                continue;
            }
            VERIFY_OK(seen);
            const ClusterState& state = *seen->state;
            QVERIFY(state.origin.kind == Origin::Kind::NodeList && !state.slots.keys.available());
            QCOMPARE(std::ranges::count_if(state.nodes(), &Node::isPrimary), expected["primaries"].toInt());
            QCOMPARE(state.topology->covered().size(), expected["covered_slots"].toInt());
            QCOMPARE(toJsonArray(state.topology->openSlots().list(), std::identity()),
                     expected["open_slots"].toArray());
            std::vector<Address> addresses;
            for (const auto pair : expected["addresses"].toArray()) {
                addresses.push_back({pair[0].toString().toStdString(), pair[1].toInt()});
            }
            QVERIFY(std::ranges::is_permutation(addresses, state.nodes(), {}, {}, &Node::address));
        }
    }

    void aListOfNodesHasTheFindingsThatFollow() {
        const auto codesFor = [](const char* name) {
            return codesOf(loadSnapshot(SLOTSCOPE_FIXTURES_DIR "/nodes/"s + name));
        };
        QCOMPARE(codesFor("hostnames-nofailover.txt"), ""s);
        QCOMPARE(codesFor("old-format-empty-myself.txt"), "no-replica"s);
        VERIFY_CONTAINS(codesFor("prompt-fail-flags.txt"), "node-down");
        VERIFY_CONTAINS(codesFor("utf16le-uncovered.txt"), "uncovered-slots");
        VERIFY_CONTAINS(codesFor("verbatim-open-slots.txt"), "open-slot");

        const StatePtr suspected =
            readSnapshot(fmt::format("{} 10.0.0.1:1@2 myself,master - 0 0 1 connected 0-99\n"
                                     "{} 10.0.0.2:1@2 master,fail? - 0 0 2 connected 100-16383\n",
                                     std::string(40, 'a'), std::string(40, 'b')),
                         "It")
                ->state;
        QCOMPARE(assessHealth(*suspected).summary(), "16,284 slots unreachable, 1 node down");
        VERIFY_CONTAINS(errorOf(lossByPlace(*suspected)), "unknown");
        const Observation claimed = readSnapshot(nodesFile("double-claim-unknown-primary.txt"), "It").value();
        QCOMPARE(claimed.state->topology->ownerOf(5460)->address.host, "192.0.2.82"s);
        QCOMPARE(claimed.diagnosis->find("views-disagree")->slots, SlotSet(5460, 5460));
        VERIFY_OK(saveSnapshot(claimed, m_scratch.path("list")));
        QVERIFY(loadSnapshot(m_scratch.path("list"))->state->origin.kind == Origin::Kind::NodeList);
    }

    void aListSurvivesHowItIsPassedOn() {
        const QString plain = QString::fromStdString(nodesFile("verbatim-open-slots.txt")).mid(4);
        const Topology expected = *readSnapshot(plain.toStdString(), "It")->state->topology;
        const auto with = [&](const char* what, const char* by) { return QString(plain).replace(what, by); };
        for (const QString& text : QStringList{
                 "> " + with("\n", "\n> "), "```\n" + plain + "```", with(" ", "\t"), with(" ", "\u00a0 "),
                 with("\n", "\r"), "b'" + with("\n", "\\r\\n") + "'", "1) \"" + with("\n", "\\n") + "\"\n",
                 plain.trimmed(), plain + plain, "[\"" + with("\n", "\",\n\"") + "\"]",
                 plain + "$ redis-cli cluster forget " + plain.left(40) + "\nOK\n"}) {
            const auto seen = readSnapshot(text.toStdString(), "It");
            VERIFY_OK(seen);
            QVERIFY2(*seen->state->topology == expected, qPrintable(text));
        }
        VERIFY_CONTAINS(errorOf(readSnapshot(with(" 0-5460", "\n0-5460").toStdString(), "It")),
                        "line 3 looks like the rest");
        VERIFY_CONTAINS(errorOf(readSnapshot((plain + with("0-5460", "0-9")).toStdString(), "It")),
                        "line 7 tells of node");
        VERIFY_CONTAINS(errorOf(readSnapshot(plain.mid(3).toStdString(), "It")), "line 1 is damaged");
        VERIFY_CONTAINS(errorOf(readSnapshot("Dear all,\n", "It")), "neither");
        const auto tlsOnly = readSnapshot(with(":6379@16379", ":0@16379,,tls-port=6379").toStdString(), "It");
        QVERIFY(*tlsOnly->state->topology == expected);
    }

    void aListCutWithinALineIsNeverMisread() {
        const std::string whole = formatNodes(MadeState(3, false).nodes);
        for (std::size_t length = whole.find('\n') + 2; length + 1 < whole.size(); ++length) {
            if (whole[length] != '\n' && whole[length - 1] != '\n') {
                const auto line = std::ranges::count(whole.substr(0, length), '\n') + 1;
                VERIFY_CONTAINS(errorOf(readSnapshot(whole.substr(0, length), "It")),
                                fmt::format("line {} ", line));
            }
        }
    }

    void aSampleOfEachStoredFormatOpens() {
        const auto first = loadSnapshot(SLOTSCOPE_FIXTURES_DIR "/snapshot-v1.json").value();
        QVERIFY(!first.diagnosis->unchecked.empty());

        const auto second = loadSnapshot(SLOTSCOPE_FIXTURES_DIR "/snapshot-v2.json");
        VERIFY_OK(second);
        const Topology& topology = *second->state->topology;
        QCOMPARE(second->state->slots.keys.sum(SlotSet::all()), Figure(2001));
        QCOMPARE(second->diagnosis->find("big-key")->evidence.rows.at(0).name->shown(), "key-1{tag-1}"s);
        QVERIFY(!second->timeline.slotFrames().empty() && second->state->statuses[0].settings);
        QCOMPARE(loadLabels(SLOTSCOPE_FIXTURES_DIR "/labels-v1.json").value().at(topology.nodes()[0].id).zone,
                 "west"s);
        QCOMPARE(loadLabels(m_scratch.write("labels", Scratch::read(SLOTSCOPE_FIXTURES_DIR "/labels-v1.json")
                                                          .replace("west", " west ")))
                     .value()
                     .begin()
                     ->second.zone,
                 "west"s);
        QVERIFY(loadMutes(SLOTSCOPE_FIXTURES_DIR "/mutes-v1.json", topology).value() ==
                MutedCodes{"no-replica"});

        // SQLite writes beside a file that it opens.
        m_scratch.write("journal.sqlite", Scratch::read(SLOTSCOPE_FIXTURES_DIR "/journal-v1.sqlite"));
        const JournalRun run = Journal::open(m_scratch.path("")).value()->runs(topology).at(0);
        QVERIFY(run.state == JournalRun::State::Done && run.plan.slots() == SlotSet(0, 99));
        const History history(
            m_scratch.write("history", Scratch::read(SLOTSCOPE_FIXTURES_DIR "/history-v1.sqlite")));
        const HistoryOverview overview = history.overview().value();
        const Observation before = history.at(overview.moments.front()).value();
        const Observation after = history.at(overview.moments.back()).value();
        QCOMPARE(compare(*before.state, *after.state).movedSlots, SlotSet(0, 99));
        QCOMPARE(after.state->slots.keys.sum(SlotSet::all()), Figure(2001));
        QVERIFY(after.timeline.slotFrames().size() > 1 && !after.timeline.events().empty());
        VERIFY_CONTAINS(after.diagnosis->find("big-key")->message(), "basket:{alice}");
    }
};

SLOTSCOPE_SUITE(SnapshotTest)

} // namespace slotscope

#include "snapshot_test.moc"
