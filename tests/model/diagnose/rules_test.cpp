#include "diagnose/finding_watch.h"
#include "diagnose/forecast.h"
#include "diagnose/key_evidence.h"
#include "diagnose/topics.h"
#include "series/mean_traffic.h"
#include "tests/model/diagnose/patient.h"
#include "tests/support/suite.h"

#include <random>

namespace slotscope {

using namespace std::string_literals;

class RulesTest : public QObject {
    Q_OBJECT

    static constexpr double kGiB = Patient::kGiB;

    struct Cause {
        std::string code;
        std::string severity;
        std::string says;
        void (*plant)(Patient&, bool inFull); ///< or else only its near miss
    };

    static std::vector<Cause> availabilityCauses() {
        return {
            {"node-down", "critical", "192.0.2.1:7000 is down, with 5,461 slots",
             [](Patient& p, bool full) { (full ? p.nodes[0].failed : p.nodes[0].suspected) = true; }},
            {"uncovered-slots", "critical", "10 slots without an owner: 0-9",
             [](Patient& p, bool full) {
                 p.nodes[0].slots = p.nodes[0].slots - SlotSet(0, 9);
                 p.nodes[1].slots |= full ? SlotSet() : SlotSet(0, 9);
             }},
            {"open-slot", "warning", "1 slot left open: 5",
             [](Patient& p, bool full) {
                 p.nodes[full ? 0 : 3].markers = {{5, Marker::Direction::Migrating, idOf(1)}};
             }},
            {"views-disagree", "warning", "3 slots",
             [](Patient& p, bool full) {
                 p.dissent.resize(full ? 1 : 0, {idOf(2), {1, 3}});
             }},
            {"no-replica", "warning", "Shard 1 has no working replica",
             [](Patient& p, bool full) {
                 p.add(idOf(full ? 1 : 0));
                 p.info.back().clear();
                 p.info[full ? 3 : 6].clear();
             }},
            {"shared-host", "warning", "Shard 1 has every copy on one host",
             [](Patient& p, bool full) {
                 p.nodes[full ? 3 : 4].address = {"192.0.2.1", 7001};
             }},
            {"replication-lag", "warning", "behind",
             [](Patient& p, bool full) { p.set(0, "master_repl_offset", (full ? 6 : 4) * kMiB); }},
        };
    }

    static std::vector<Cause> balanceCauses() {
        return {
            {"memory-skew", "warning", "1.50× the mean",
             [](Patient& p, bool full) { p.set(1, "used_memory", (full ? 2 : 1.3) * kGiB); }},
            {"load-skew", "warning", "2.00× the mean",
             [](Patient& p, bool full) { p.rates[2].ops = full ? 8000 : 3500; }},
            {"hot-slot", "warning", "Slot 5 on Shard 1 takes 20.0%",
             [](Patient& p, bool full) { p.traffic[5] = 100.0 * kSlotCount * (full ? 0.25 : 0.02); }},
            {"hash-tag-skew", "warning", "20.0% of all memory: {london}",
             [](Patient& p, bool full) { p.tag("london", 100'000, (full ? 0.75 : 0.2) * kGiB); }},
            {"idle-replicas", "info", "Replicas serve 0.0%",
             [](Patient& p, bool full) { p.rates[3].reads = full ? 0 : 100; }},
        };
    }

    static std::vector<Cause> capacityCauses() {
        return {
            {"memory-near-limit", "critical", "97.5% of maxmemory",
             [](Patient& p, bool full) { p.set(0, "used_memory", (full ? 3.9 : 3.3) * kGiB); }},
            {"memory-full-soon", "critical", "Shard 1 will be full in ≈ 46 min",
             [](Patient& p, bool full) {
                 // The near miss grows as much, all in one bulk load.
                 p.live(300, [&](int second) {
                     return kGiB + kMiB * (full ? second : second < 150 ? 0 : 300);
                 });
             }},
            {"fork-headroom", "warning", "Forks on 192.0.2.1 could need 4.00 GiB of 3.50 GiB",
             [](Patient& p, bool full) {
                 p.nodes[4].address = {"192.0.2.1", 7001};
                 for (const int node : {0, 4}) {
                     p.set(node, "total_system_memory", 3.5 * kGiB);
                     p.settings[node]["save"] = full ? "60 1" : "";
                 }
             }},
            {"evictions", "warning", "evicts 40 keys a second",
             [](Patient& p, bool full) {
                 p.set(0, "evicted_keys", 1e6);
                 p.rates[0].evictions = full ? 40 : 0;
             }},
            {"clients-near-limit", "warning", "85.0% of maxclients",
             [](Patient& p, bool full) {
                 p.set(0, "rejected_connections", 500);
                 p.set(0, "connected_clients", full ? 8500 : 7500);
             }},
            {"cold-keys", "info", "≈ 80.0% of the memory",
             [](Patient& p, bool full) { p.sample.coldShare = full ? 0.8 : 0.4; }},
        };
    }

    static std::vector<Cause> otherCauses() {
        return {
            {"big-key", "warning", "≈ 50.0 MiB: {big}:0",
             [](Patient& p, bool full) { p.tag("big", 1, (full ? 50 : 9) * kMiB); }},
            {"slow-commands", "warning", "HGETALL held 192.0.2.2:7000 for 800 ms: fans",
             [](Patient& p, bool full) {
                 p.slowLogs[1] = {{p.time - (full ? 1min : 11min), 800ms, "hgetall", "fans", 3}};
             }},
            {"blocking-flush", "warning", "FLUSHDB stalled 192.0.2.1:7000 for 2.0 s",
             [](Patient& p, bool full) {
                 p.slowLogs[0] = {{p.time, full ? 2000ms : 2ms, "flushdb"}};
             }},
            {"low-hit-rate", "info", "30.0% of",
             [](Patient& p, bool full) {
                 for (Rates& rates : p.rates) {
                     rates.hitRate = full ? 0.3 : 0.6;
                 }
             }},
            {"version-drift", "warning", "Redis 6.2.6, Redis 7.0.15",
             [](Patient& p, bool full) { p.info[4][full ? "redis_version" : "redis_build_id"] = "6.2.6"; }},
            {"config-drift", "warning", "appendonly",
             [](Patient& p, bool full) {
                 // On every replica and no primary, it is a choice.
                 for (int node = 3; node < (full ? 5 : 6); ++node) {
                     p.set(node, "aof_enabled", 1);
                 }
             }},
            {"persistence-failing", "critical", "cannot save",
             [](Patient& p, bool full) { p.info[0]["rdb_last_bgsave_status"] = full ? "err" : "ok"; }},
            {"non-default-db", "warning", "database 3",
             [](Patient& p, bool full) { p.info[0][full ? "db3" : "db0_distrib_strings_sizes"] = "keys=5"; }},
            {"crossslot-errors", "warning", "30 commands a second",
             [](Patient& p, bool full) {
                 p.info[0]["errorstat_CROSSSLOT"] = "count=1000000";
                 p.rates[0].errorCodes = {{"CROSSSLOT", full ? 30 : 0.5}};
             }},
            {"redirect-storm", "warning", "20.0% of those",
             [](Patient& p, bool full) {
                 p.rates[0].errorCodes = {{"MOVED", full ? 500.0 : 50.0}};
             }},
        };
    }

private Q_SLOTS:
    void eachCauseIsSeenAndItsNearMissIsNot() {
        std::set<std::string> covered;
        for (const auto& group : {availabilityCauses(), balanceCauses(), capacityCauses(), otherCauses()}) {
            for (const Cause& cause : group) {
                covered.insert(cause.code);
                Patient sick;
                cause.plant(sick, true);
                QCOMPARE(cause.code + " " + sick.ruling(cause.code), cause.code + " " + cause.severity);
                const Finding finding = *sick.diagnosis().find(cause.code);
                VERIFY_CONTAINS(finding.message(), cause.says);
                QVERIFY(!finding.why.empty() && !finding.advice.empty());
                for (const Exhibit::Row& row : finding.evidence.rows) {
                    QCOMPARE(row.cells.size(), finding.evidence.headings.size());
                    QVERIFY(!row.name || finding.title.find(row.name->bytes) == std::string::npos);
                }
                Patient nearly;
                cause.plant(nearly, false);
                QCOMPARE(cause.code + " " + nearly.ruling(cause.code), cause.code + " passed");
            }
        }
        QCOMPARE(covered.size(), allRules().size());
    }

    void everyCodeHasARowInTheManual() {
        QFile manual(SLOTSCOPE_FIXTURES_DIR "/../../docs/findings.md");
        QVERIFY(manual.open(QFile::ReadOnly));
        const QByteArray text = manual.readAll();
        for (const Rule& rule : allRules()) {
            VERIFY_CONTAINS(text.toStdString(), fmt::format("| `{}` |", rule.code));
        }
    }

    void aHealthyClusterOfAnySizeIsQuiet() {
        for (const int shards : {3, 100}) {
            Patient patient(shards);
            patient.live(120, [](int) { return kGiB; });
            QCOMPARE(alarmsIn(patient.diagnosis()), ""s);
            QCOMPARE(patient.diagnosis().unchecked.size(), 0U);
        }
    }

    void whatCannotBeReadHasNotPassed() {
        Patient patient;
        QCOMPARE(patient.ruling("memory-full-soon"), "not checked"s);
        patient.sample.shortfall = "Denied.";
        QCOMPARE(patient.ruling("big-key"), "not checked"s);
        QCOMPARE(patient.ruling("hash-tag-skew"), "not checked"s);
        patient.settings[1]["slowlog-log-slower-than"] = "-1";
        QCOMPARE(patient.ruling("slow-commands"), "not checked"s);
        patient.settings[1].clear();
        patient.slowLogs[1].assign(128, {patient.time, 1ms, "get"});
        QCOMPARE(patient.ruling("slow-commands"), "not checked"s);
        ClusterState twin = Patient().state();
        twin.origin = {Origin::Kind::Simulated, "twin:any", true};
        QCOMPARE(rulingOn(diagnose(twin), "big-key"), "not checked"s);
        QCOMPARE(rulingOn(diagnose(patient.build()), "evictions"), "not checked"s);
        patient.info[0].clear();
        for (const Rule& rule : allRules()) {
            QVERIFY2(rule.needs == Rule::Needs::Map || patient.ruling(rule.code) != "passed",
                     std::string(rule.code).c_str());
        }
    }

    void oneCauseGivesOneFinding() {
        Patient tagged;
        tagged.tag("london", 100'000, 0.8 * kGiB);
        QCOMPARE(alarmsIn(tagged.diagnosis()), "hash-tag-skew"s);
        QCOMPARE(tagged.diagnosis().findings[0].remedy.kind, Remedy::Kind::RebalanceByMemory);
        tagged.tag("london", 100'000, 2 * kGiB);
        VERIFY_CONTAINS(tagged.diagnosis().find("hash-tag-skew")->advice, "The tag must change");

        tagged.tag("c", 100'000, 1.9 * kGiB);
        QCOMPARE(tagged.diagnosis().find("hash-tag-skew")->nodes.size(), 2U);

        Patient oneKey;
        oneKey.tag("big", 1, 2 * kGiB);
        QCOMPARE(alarmsIn(oneKey.diagnosis()), "big-key"s);

        Patient hot;
        hot.traffic[5] = 100.0 * kSlotCount;
        hot.rates[0].ops = 8000;
        QCOMPARE(alarmsIn(hot.diagnosis()), "hot-slot"s);

        Patient down;
        down.info[0].clear();
        down.info[3]["master_link_status"] = "down";
        QCOMPARE(alarmsIn(down.diagnosis()), "node-down"s);
    }

    void aFullCacheAndAMoveUnderWayAreOnlyNotes() {
        Patient cache;
        for (std::size_t node = 0; node < 6; ++node) {
            cache.info[node]["maxmemory_policy"] = "allkeys-lru";
            cache.set(node, "used_memory", 4 * kGiB);
            cache.rates[node].evictions = 500;
        }
        cache.move.emplace();
        cache.nodes[0].markers = {{5, Marker::Direction::Migrating, idOf(1)}};
        cache.rates[0].errorCodes = {{"ASK", 900}};
        QCOMPARE(alarmsIn(cache.diagnosis()), ""s);
        QCOMPARE(cache.ruling("evictions"), "info"s);
    }

    void aForecastBracketsSteadyGrowth() {
        QVERIFY(rc::check([] {
            const double pace = *rc::gen::inRange(1, 8) * kMiB;
            const int noise = *rc::gen::inRange(0, 1'000'000);
            Patient patient;
            patient.live(300,
                         [&](int second) { return kGiB + pace * second + second * 7919LL % (noise + 1); });
            const ClusterState state = patient.state();
            const Forecast forecast = forecastMemory({state, patient.recorder.timeline()}).at(0);
            RC_ASSERT(std::abs(forecast.growth / pace - 1) < 0.02);
            RC_ASSERT(forecast.slowest <= forecast.growth && forecast.growth <= forecast.fastest);
        }));
        QCOMPARE(shardsNeeded(Patient().state(), 16), 16);
    }

    void findingsNeitherFlashNorFlicker() {
        Patient patient;
        FindingWatch watch;
        const auto after = [&](Duration time) {
            patient.time += time;
            return watch.follow(patient.state(), {}).size();
        };
        patient.rates[0].errorCodes = {{"CROSSSLOT", 50}};
        QCOMPARE(after(1s), 0U);
        QCOMPARE(rulingOn(*watch.diagnosis(), "crossslot-errors"), "not checked"s);
        QCOMPARE(after(3s), 1U);
        QCOMPARE(after(1s), 0U);
        patient.rates[0].errorCodes = {};
        after(5s);
        QCOMPARE(watch.diagnosis()->find("crossslot-errors")->seen, patient.time - 5s);
        after(FindingWatch::kLinger);
        QCOMPARE(rulingOn(*watch.diagnosis(), "crossslot-errors"), "passed"s);

        watch.setMuted({"node-down"});
        patient.info[0].clear();
        QCOMPARE(after(1s), 0U);
        QCOMPARE(watch.diagnosis()->count(Severity::Critical), 0);
        watch.setMuted({});
        QCOMPARE(watch.diagnosis()->count(Severity::Critical), 1);
    }

    void everyTopicHasWellFormedTables() {
        Patient patient;
        patient.tag("london", 1000, kGiB);
        patient.info[1].clear();
        patient.info[0]["cmdstat_get"] = "calls=5,usec=10";
        patient.info[0]["latency_percentiles_usec_get"] = "p50=1.0,p99=14.0,p99.9=44.0";
        for (const Topic& topic : allTopics()) {
            for (const Exhibit& exhibit : topic.exhibits({std::make_shared<ClusterState>(patient.state())})) {
                QVERIFY(std::ranges::all_of(exhibit.rows, [&](const Exhibit::Row& row) {
                    return row.cells.size() == exhibit.headings.size();
                }));
                QVERIFY(exhibit.title != "Latency" || exhibit.rows.at(0).cells[3].text == "14 µs");
            }
        }
    }

    void pastedKeysAreGroupedBySlot() {
        const ClusterState state = Patient().state();
        for (const auto* pasted :
             {"x {u}:a {u}:b", "x\r\n{u}:a\r\n\r\n{u}:b\r\n", R"("x" "{u}:a" "{u}:b")"}) {
            const Exhibit exhibit = keySlotExhibit(state, pasted);
            QCOMPARE(exhibit.rows.size(), 3U);
            QCOMPARE(exhibit.rows[1].slot, keySlot("u"));
            QCOMPARE(exhibit.rows[2].name->bytes, "x"s);
            VERIFY_CONTAINS(exhibit.note, "CROSSSLOT");
        }
    }

    void aDominantTagSurvivesAmongManySmallOnes() {
        QVERIFY(rc::check([] {
            std::mt19937 random(*rc::gen::arbitrary<unsigned>());
            SlotSample sample;
            double truth = 0;
            for (int key = 0; key < 2000; ++key) {
                const bool dominant = random() % 2 == 0;
                truth += dominant ? 1 : 0;
                sample.add(fmt::format("{{{}}}:{}", dominant ? 0 : 1 + random() % 500, key), 100);
            }
            const auto heaviest = std::ranges::max(sample.tags, {}, &SlotSample::Tag::keys);
            RC_ASSERT(heaviest.name == "0" && heaviest.keys <= truth && heaviest.keys > 0.95 * truth);
        }));
    }

    void thinnedSlotFramesKeepABurst() {
        Patient patient;
        for (int second = 0; second < 900; second += 5) {
            patient.traffic[7] = second == 100 ? 9000 : 100;
            patient.recorder.recordSlots(Patient::kStart + std::chrono::seconds(second),
                                         patient.state().slots);
        }
        const auto frames = patient.recorder.timeline().slotFrames();
        QVERIFY(frames.size() < 75);
        patient.traffic[7] = 6200;
        patient.recorder.recordSlots(Patient::kStart + 900s, patient.state().slots);
        QCOMPARE(meanTraffic(patient.recorder.timeline(), patient.state().slots.traffic).at(7), 200.0);
        QCOMPARE(std::ranges::count(
                     frames, 9000,
                     [](const SlotFrame& frame) { return frame[SlotFrame::Layer::Traffic].slots->at(7); }),
                 1);
    }
};

SLOTSCOPE_SUITE(RulesTest)

} // namespace slotscope

#include "rules_test.moc"
