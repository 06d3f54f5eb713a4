#include "diagnose/forecast.h"
#include "monitor/monitor.h"
#include "store/database.h"
#include "store/history/history.h"
#include "store/history/recording.h"
#include "store/history/writer.h"
#include "tests/support/cli_run.h"
#include "tests/support/made_state.h"
#include "tests/support/shown_figures.h"
#include "tests/support/suite.h"
#include "tests/support/virtual_cluster.h"

#include <QScopeGuard>

#include <csignal>
#include <sys/resource.h>

namespace slotscope {

using namespace std::string_literals;

/// A small cluster that is polled every ten seconds, from midnight on 1 March 2026.
struct PolledCluster {
    static constexpr TimePoint kStart{1'772'323'200s};

    Observation after(Duration span) {
        for (const TimePoint end = now + span; now < end;) {
            now += 10s;
            auto state = std::make_shared<ClusterState>(made.build());
            state->time = now;
            recorder.record(state);
        }
        return {recorder.last(), recorder.timeline()};
    }

    /// As another run of the program would find it.
    void restartAfter(Duration pause) {
        now += pause;
        recorder = {};
    }

    MadeState made = [] {
        MadeState small(2, false);
        small.slots = {};
        return small;
    }();
    TimePoint now = kStart;
    Recorder recorder;
};

class HistoryTest : public QObject {
    Q_OBJECT

    std::optional<Scratch> m_scratch;
    std::filesystem::path m_path;

    static double peakOf(const Timeline& timeline, const SeriesKey& key) {
        double peak = 0;
        for (const Sample& sample : timeline.series(key)) {
            peak = std::fmax(peak, sample.high);
        }
        return peak;
    }

private Q_SLOTS:
    void init() { m_path = m_scratch.emplace().path("history/a.sqlite"); }

    void aPastMomentShowsWhatTheLiveOneDid() {
        VirtualCluster cluster(loadScenario("city-tags").value());
        Recording recording(m_path.parent_path());
        Observation incident;
        const Monitor monitor(cluster.network, [&](const Observation& seen) {
            recording.offer(seen);
            recording.catchUp();
            const auto& events = seen.timeline.events();
            if (!incident.state && std::ranges::count(events, Event::Kind::NodeDown, &Event::kind) > 0) {
                incident = seen;
            }
        });
        cluster.loop.clock().advance(125s);
        cluster.simulator.kill(cluster.simulator.addresses().back());
        cluster.loop.clock().advance(20s);
        QVERIFY(recording.status().state == RecordingStatus::State::On);

        const History history(History::locate(m_path.parent_path(), *incident.state->topology));
        const auto past = history.at(incident.state->time + 100ms);
        VERIFY_OK(past);
        QVERIFY(past->state->origin.kind == Origin::Kind::Past && !past->state->origin.canOperate());
        QCOMPARE(past->state->time, std::chrono::floor<std::chrono::milliseconds>(incident.state->time));
        QCOMPARE(shownFigures(*past), shownFigures(incident));
        QCOMPARE(seriesCsv(past->timeline), seriesCsv(incident.timeline));
        QVERIFY(past->timeline.slotFrames().size() >= 3);
        QVERIFY(forecastMemory({*incident.state, {}}).empty());
        QVERIFY(!forecastMemory({*incident.state, history.leadingUpTo(*incident.state)}).empty());
        for (const auto& file : std::filesystem::directory_iterator(m_path.parent_path())) {
            using std::filesystem::perms;
            QVERIFY(file.path().extension() == ".lock" ||
                    file.status().permissions() == (perms::owner_read | perms::owner_write));
            QVERIFY(std::filesystem::status(m_path.parent_path()).permissions() == perms::owner_all);
        }
    }

    void timeWithoutRecordingIsAGap() {
        PolledCluster cluster;
        const TimePoint start = PolledCluster::kStart;
        const History history(m_path);
        VERIFY_CONTAINS(errorOf(history.at(start)), "Nothing has been recorded");
        for (int run = 0; run < 2; ++run) {
            HistoryWriter writer(m_path);
            for (int moment = 0; moment < 6; ++moment) {
                VERIFY_OK(writer.append(cluster.after(10s)));
            }
            cluster.restartAfter(9min);
            // The next run numbers the shards the other way round.
            std::swap(cluster.made.nodes[0].slots, cluster.made.nodes[1].slots);
            cluster.made.info[1]["db0"] = "keys=7";
        }
        const HistoryOverview overview = history.overview().value();
        QVERIFY(overview.spans ==
                (std::vector<TimeRange>{{start + 10s, start + 60s}, {start + 610s, start + 660s}}));
        QVERIFY(overview.gaps() == (std::vector<TimeRange>{{start + 60s, start + 610s}}));
        QCOMPARE(history.at(start + 39s)->state->time, start + 30s);
        QCOMPARE(history.at(parseTime(formatTime(start + 60s), {}).value()).value().state->time, start + 60s);
        VERIFY_CONTAINS(errorOf(history.at(start + 61s)), "recording stopped at");
        VERIFY_CONTAINS(errorOf(history.at(start)), "began at");
        VERIFY_CONTAINS(errorOf(history.at(start + 1h)), "stopped at");
        VERIFY_CONTAINS(errorOf(history.over({start + 2min, start + 3min})), "No moment");

        const Observation last = history.at(start + 660s).value();
        for (const Timeline& timeline : {overview.timeline, last.timeline}) {
            const auto samples = timeline.series(SeriesKey::cluster(Metric::Keys));
            QCOMPARE(samples.size(), 13U);
            QVERIFY(samples[5].high == 2000 && samples[6].gap() && samples[7].high == 1007);
        }
        QCOMPARE(history.over({start + 30s, start + 625s})->timeline.frames().size(), 7U);
        QCOMPARE(history.leadingUpTo(*last.state).frames().size(), 6U);
    }

    void aShardKeepsItsSeriesWhenAnotherRunRenumbersIt() {
        PolledCluster cluster;
        cluster.made.info[1]["db0"] = "keys=7";
        VERIFY_OK(HistoryWriter(m_path).append(cluster.after(10s)));
        cluster.restartAfter(1min);
        std::swap(cluster.made.nodes[0].slots, cluster.made.nodes[1].slots);
        VERIFY_OK(HistoryWriter(m_path).append(cluster.after(10s)));
        QCOMPARE(peakOf(History(m_path).at(cluster.now)->timeline, SeriesKey::shard(1, Metric::Keys)), 7);
    }

    void aFailoverInAGapIsToldAndTheShardKeepsItsSeries() {
        PolledCluster cluster;
        cluster.made.add(idOf(1));
        cluster.made.info[1]["db0"] = cluster.made.info[2]["db0"] = "keys=7";
        VERIFY_OK(HistoryWriter(m_path).append(cluster.after(10s)));
        const TimeRange before{.to = cluster.now};
        cluster.restartAfter(1min);
        std::vector<Node>& nodes = cluster.made.nodes;
        nodes[2].role = Role::Primary;
        nodes[2].primaryId = {};
        nodes[2].slots = std::exchange(nodes[1].slots, {});
        cluster.made.info[1] = {};
        VERIFY_OK(HistoryWriter(m_path).append(cluster.after(10s)));

        const Observation after = History(m_path).at(cluster.now).value();
        const SeriesKey keys = SeriesKey::shard(after.state->shardOf(idOf(2))->number, Metric::Keys);
        QCOMPARE(after.timeline.series(keys).front().time, before.to);
        QCOMPARE(after.timeline.series(keys).front().high, 7);
        QCOMPARE(after.timeline.events().size(), 1U);
        VERIFY_CONTAINS(after.timeline.events().front().text,
                        "While nothing was recorded: 1 node changed role");
    }

    void thinningKeepsPeaksAndTheMomentsOfEvents() {
        PolledCluster cluster;
        HistoryWriter writer(m_path);
        const auto info = cluster.made.info[0];
        TimePoint outage;
        for (int step = 0; step < 120; ++step) {
            cluster.made.info[0] = step == 70 ? decltype(info)() : info;
            cluster.made.info[1]["db0"] = step == 33 ? "keys=9000" : "keys=1000";
            VERIFY_OK(writer.append(cluster.after(10s)));
            outage = step == 70 ? cluster.now : outage;
        }
        const TimeRange early{PolledCluster::kStart, cluster.now};
        const History history(m_path);
        for (const auto& [age, mostMoments] : {std::pair{2h, 24U}, {13h, 6U}}) {
            cluster.restartAfter(age);
            VERIFY_OK(writer.append(cluster.after(10s)));
            VERIFY_OK(writer.append(cluster.after(10s)));
            const HistoryOverview overview = history.overview(early).value();
            QVERIFY2(overview.moments.size() <= mostMoments, std::to_string(overview.moments.size()).c_str());
            QVERIFY(overview.spans.front() == (TimeRange{early.from + 10s, early.to}));
            QCOMPARE(peakOf(overview.timeline, SeriesKey::cluster(Metric::Keys)), 10'000);
            QCOMPARE(peakOf(history.at(early.to)->timeline, SeriesKey::shard(2, Metric::Keys)), 9000);
            QVERIFY(!history.at(outage)->state->statuses[0].up());
        }
    }

    void theOldestGivesWayToTheLimit() {
        constexpr std::int64_t limit = 600'000;
        PolledCluster cluster;
        {
            HistoryWriter writer(m_path, limit);
            for (int step = 0; step < 300; ++step) {
                VERIFY_OK(writer.append(cluster.after(5min)));
            }
        }
        QVERIFY(std::filesystem::file_size(m_path) <= limit * 11 / 10);
        const History history(m_path);
        const HistoryOverview overview = history.overview().value();
        QVERIFY(overview.spans.size() == 1 && overview.spans[0].from > PolledCluster::kStart + 1h);
        QCOMPARE(overview.spans[0].to, cluster.now);
        QCOMPARE(overview.moments.end()[-2], cluster.now - 5min);
        for (const TimePoint moment : overview.moments) {
            QCOMPARE(history.at(moment)->state->time, moment);
        }
    }

    void aSecondProgramWaitsAndThenTakesOver() {
        PolledCluster cluster;
        auto first = std::make_unique<HistoryWriter>(m_path);
        HistoryWriter second(m_path);
        VERIFY_OK(first->append(cluster.after(10s)));
        VERIFY_CONTAINS(errorOf(second.append(cluster.after(10s))), "Another Slotscope");
        first.reset();
        VERIFY_OK(second.append(cluster.after(10s)));
        QCOMPARE(History(m_path).overview()->spans.size(), 1U);
        QCOMPARE(History(m_path).at(cluster.now)->timeline.frames().size(), 3U);
    }

    void aFullDiskStopsRecordingOnlyWhileItLasts() {
        PolledCluster cluster;
        HistoryWriter writer(m_path);
        VERIFY_OK(writer.append(cluster.after(10s)));
        Result<> refused;
        {
            rlimit usual{};
            getrlimit(RLIMIT_FSIZE, &usual);
            const auto restore = qScopeGuard([&] { setrlimit(RLIMIT_FSIZE, &usual); });
            const rlimit full{1000, usual.rlim_max};
            std::signal(SIGXFSZ, SIG_IGN);
            setrlimit(RLIMIT_FSIZE, &full);
            refused = writer.append(cluster.after(10s));
        }
        VERIFY_CONTAINS(errorOf(refused), "cannot be written: disk");
        VERIFY_OK(writer.append(cluster.after(10s)));
        QCOMPARE(History(m_path).at(cluster.now)->timeline.frames().size(), 3U);
        QCOMPARE(Database(m_path).value("PRAGMA integrity_check"), "ok");
    }

    void aDamagedOrNewerFileIsNamedAndLeftAlone() {
        PolledCluster cluster;
        const Observation seen = cluster.after(10s);
        const std::filesystem::path path = History::locate(m_path.parent_path(), *seen.state->topology);
        VERIFY_OK(HistoryWriter(path).append(seen));
        Database(path).run("UPDATE moments SET content = substr(content, 1, 50)");
        VERIFY_CONTAINS(errorOf(History(path).at(cluster.now)), "is damaged");
        Database(path).run("PRAGMA user_version = 2");
        for (const char* reason : {"version 2, from a newer Slotscope", "not a database"}) {
            const QByteArray bytes = Scratch::read(path);
            QCOMPARE(History::locate(m_path.parent_path(), *seen.state->topology), path);
            VERIFY_CONTAINS(errorOf(HistoryWriter(path).append(cluster.after(10s))), reason);
            VERIFY_CONTAINS(errorOf(History(path).overview()), reason);
            QVERIFY(Scratch::read(path) == bytes);
            m_scratch->write(("history" / path.filename()).c_str(), QByteArray(9000, 'x'));
        }
    }

    void aClusterIsKnownByItsNodes() {
        PolledCluster cluster;
        cluster.made = MadeState(3);
        VERIFY_OK(HistoryWriter(m_path).append(cluster.after(10s)));
        std::vector<Node> nodes = cluster.made.nodes;
        for (std::size_t replaced = 0; replaced < 5; ++replaced) {
            QCOMPARE(History::locate(m_path.parent_path(), Topology(nodes)) == m_path, replaced <= 3);
            nodes[replaced].id = idOf(100 + static_cast<int>(replaced));
        }
    }

    void timesAreReadAsPeopleTypeThem() {
        const TimePoint now = PolledCluster::kStart + 12h;
        QCOMPARE(parseTime("15m", now).value(), now - 15min);
        QCOMPARE(parseTime("1.5h ago", now).value(), now - 90min);
        QCOMPARE(parseTime("2026-03-01 13:00:00.000+01:00", now).value(), now);
        QCOMPARE(parseTime(formatTime(now + 300ms), now).value(), now + 999ms);
        QCOMPARE(parseTime(formatTime(now).substr(11, 5), now).value(), now + 999ms);
        for (const char* bad : {"", "15", "01/02/2026 10:00", "2026-02-30T10:00", "25:00"}) {
            VERIFY_CONTAINS(errorOf(parseTime(bad, now)), "is not a time");
        }
    }
};

SLOTSCOPE_SUITE(HistoryTest)

} // namespace slotscope

#include "history_test.moc"
