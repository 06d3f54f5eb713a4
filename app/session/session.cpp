#include "app/session/session.h"

#include "app/session/demo_past.h"
#include "app/session/rehearsal.h"
#include "app/session/run_journal.h"
#include "app/session/saved_connections.h"
#include "app/session/state_folder.h"
#include "diagnose/diagnose.h"
#include "link/socket_transport.h"
#include "monitor/checkup.h"
#include "monitor/measure.h"
#include "monitor/monitor.h"
#include "monitor/traffic_sample.h"
#include "operate/apply.h"
#include "operate/examine.h"
#include "operate/leftovers.h"
#include "series/mean_traffic.h"
#include "sim/paced_loop.h"
#include "sim/simulator.h"
#include "sim/twin.h"
#include "store/history/recording.h"
#include "store/labels_file.h"
#include "store/mutes_file.h"
#include "store/snapshot.h"

#include <QStandardPaths>
#include <QSysInfo>
#include <QTemporaryDir>

#include <mutex>

namespace slotscope {
namespace {

constexpr std::size_t kDemoSeeds = 6;

std::string applierName() {
    return fmt::format("{}@{}", qEnvironmentVariable("USER", "unknown").toStdString(),
                       QSysInfo::machineHostName().toStdString());
}

} // namespace

struct Session::Parts {
    explicit Parts(bool withPast) : hasPast(withPast), loop(withPast ? kDemoPast : Duration::zero()) {}
    ~Parts() {
        inspector.reset();
        courier.reset();
        loop.run([this] {
            monitor.reset();
            transport.reset();
        });
        if (scratch && recording) {
            recording->discard();
        }
    }

    Result<> connect(const FileTarget& file) {
        if (!History::isDatabase(file.path)) {
            return adopt(loadSnapshot(file.path));
        }
        history = std::make_shared<History>(file.path);
        return adopt(history->overview({}, 1).and_then([&](const HistoryOverview& all) {
            return history->at(all.spans.empty() ? TimePoint() : all.spans.back().to);
        }));
    }

    Result<> connect(const PastedTarget& pasted) {
        return adopt(readSnapshot(pasted.text, "The pasted text"));
    }

    Result<> adopt(const Result<Observation>& loaded) {
        return loaded.map([this](const Observation& observation) { snapshot = observation; });
    }

    Result<> connect(const LiveTarget& live) {
        return withStoredPassword(live.link).and_then([&](const LinkOptions& link) {
            auto sockets = std::make_unique<SocketTransport>(loop.clock());
            const Result<> ready = sockets->prepare(loop, live.seeds, link);
            transport = std::move(sockets);
            return ready.and_then([&] { return join(live.seeds, link, originOf(live)); });
        });
    }

    Result<> connect(const TwinTarget& twin) {
        return Session::open(*twin.original)
            .and_then(
                [&](const std::shared_ptr<Session>& original) { return original->twin(twin.spareNodes); })
            .and_then([this](const Scenario& scenario) { return connect(scenario); });
    }

    Result<> connect(const Scenario& scenario) {
        scratch.emplace();
        std::vector<Address> members;
        loop.run([&] {
            auto made = std::make_unique<Simulator>(loop.clock(), scenario);
            simulator = made.get();
            members = made->addresses();
            transport = std::move(made);
        });
        members.resize(std::min(members.size(), kDemoSeeds));
        return join(members, {}, {Origin::Kind::Simulated, scenario.name, true});
    }

    Result<> join(std::vector<Address> seeds, const LinkOptions& options, Origin origin) {
        const auto stored = loadLabels(settingsFile("labels.json"));
        if (!stored) {
            return passOn(stored);
        }
        origin.labels = labels = std::make_shared<Labels>(*stored);
        network.emplace(Network{loop, *transport, std::move(seeds), options, std::move(origin)});
        courier.emplace(*network, Access::ReadOnly);
        inspector.emplace(*courier);
        return inspector->discover().and_then([this](const Topology& topology) {
            remember(std::make_shared<Topology>(topology));
            courier->await([this](LinkPool& links, const Done& done) {
                network->routes = links.routes();
                done();
            });
            return loadMutes(settingsFile("mutes.json"), topology).map([this](MutedCodes codes) {
                muted = std::move(codes);
            });
        });
    }

    void remember(std::shared_ptr<const Topology> topology) {
        const std::scoped_lock lock(knownMutex);
        known = topology->nodes().empty() ? known : std::move(topology);
    }

    Network knownNetwork() {
        const std::scoped_lock lock(knownMutex);
        Network current = *network;
        current.known = known;
        current.origin.labels = labels;
        return current;
    }

    /// A simulated cluster's journal, history, labels and mutes end with it.
    std::filesystem::path journalFolder() const {
        return scratch ? std::filesystem::path(scratch->path().toStdString()) : stateFolder();
    }

    std::filesystem::path historyFolder() const { return journalFolder() / "history"; }

    std::filesystem::path settingsFile(const char* name) const {
        const QString folder =
            scratch ? scratch->path()
                    : QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/slotscope";
        return (folder + "/" + name).toStdString();
    }

    bool hasPast;
    PacedLoop loop;
    std::optional<Observation> snapshot;
    std::unique_ptr<Transport> transport;
    Simulator* simulator = nullptr;
    std::optional<QTemporaryDir> scratch;
    std::optional<Network> network;
    std::unique_ptr<Monitor> monitor;

    std::mutex historyMutex;
    std::shared_ptr<Recording> recording;
    std::shared_ptr<const History> history;

    std::mutex inspectionMutex;
    std::optional<Courier> courier;
    std::optional<Inspector> inspector;

    std::mutex knownMutex;
    std::shared_ptr<const Topology> known;
    std::shared_ptr<const Labels> labels;
    MutedCodes muted; ///< on the I/O thread, once open
};

Session::Session(std::unique_ptr<Parts> parts) : m_parts(std::move(parts)) {}

Session::~Session() = default;

Result<std::shared_ptr<Session>> Session::open(const Target& target) {
    // A twin begins where its original stands, so only a demo has a past.
    const auto* scenario = std::get_if<Scenario>(&target);
    auto parts = std::make_unique<Parts>(scenario != nullptr && scenario->members.empty());
    if (const auto connected = std::visit([&](const auto& kind) { return parts->connect(kind); }, target);
        !connected) {
        return passOn(connected);
    }
    return std::shared_ptr<Session>(new Session(std::move(parts)));
}

const Origin& Session::origin() const {
    return m_parts->snapshot ? m_parts->snapshot->state->origin : m_parts->network->origin;
}

void Session::watch(std::function<void(Observation)> onUpdate, Duration interval, Record record) {
    Recording* recording = nullptr;
    if (record == Record::Yes && !m_parts->snapshot) {
        const std::scoped_lock lock(m_parts->historyMutex);
        if (!m_parts->recording) {
            m_parts->recording = std::make_shared<Recording>(m_parts->historyFolder());
        }
        recording = m_parts->recording.get();
    }
    m_parts->loop.post([&parts = *m_parts, onUpdate = std::move(onUpdate), interval, recording] {
        if (parts.snapshot) {
            onUpdate(*parts.snapshot);
            return;
        }
        const auto catchingUp = std::make_shared<bool>(std::exchange(parts.hasPast, false));
        const auto listener = [&parts, onUpdate, catchingUp, recording](Observation observation) {
            if (recording != nullptr) {
                recording->offer(observation);
            }
            if (!*catchingUp) {
                parts.remember(observation.state->topology);
                onUpdate(std::move(observation));
            }
        };
        parts.monitor = std::make_unique<Monitor>(*parts.network, listener, interval);
        parts.monitor->setMuted(parts.muted);
        if (*catchingUp) {
            liveThroughPast(*parts.monitor, parts.loop.clock(), parts.knownNetwork().known->nodes().size());
            *catchingUp = false;
            listener(parts.monitor->latest());
        }
    });
}

RecordingStatus Session::recording() const {
    const std::scoped_lock lock(m_parts->historyMutex);
    return m_parts->recording ? m_parts->recording->status() : RecordingStatus();
}

Result<std::shared_ptr<const History>> Session::history() {
    std::unique_lock lock(m_parts->historyMutex);
    const auto recording = m_parts->recording;
    auto history = m_parts->history;
    lock.unlock();
    if (m_parts->snapshot && !history) {
        return badInput("A snapshot or a list of nodes has no history: open the cluster itself.");
    }
    if (recording) {
        recording->catchUp();
    }
    if (std::error_code error;
        !m_parts->snapshot && (!history || !std::filesystem::exists(history->path(), error))) {
        history = std::make_shared<History>(
            History::locate(m_parts->historyFolder(), *m_parts->knownNetwork().known));
        lock.lock();
        m_parts->history = history;
    }
    return history;
}

void Session::refresh() {
    m_parts->loop.post([&parts = *m_parts] {
        if (parts.monitor) {
            parts.monitor->refresh();
        }
    });
}

Result<StatePtr> Session::inspect() {
    if (m_parts->snapshot) {
        return m_parts->snapshot->state;
    }
    const std::scoped_lock lock(m_parts->inspectionMutex);
    return m_parts->inspector->look().map(
        [](ClusterState state) -> StatePtr { return std::make_shared<ClusterState>(std::move(state)); });
}

StatePtr Session::measure(const StatePtr& state, const MeasureOrder& order) {
    if (m_parts->snapshot) {
        return state;
    }
    const std::scoped_lock lock(m_parts->inspectionMutex);
    auto measured = std::make_shared<ClusterState>(*state);
    measured->slots = measureSlots(*m_parts->courier, *state, order);
    return measured;
}

Result<Observation> Session::checkUp() {
    if (m_parts->snapshot) {
        return *m_parts->snapshot;
    }
    const std::scoped_lock lock(m_parts->inspectionMutex);
    return gatherCheckup(*m_parts->courier, *m_parts->inspector).map([&](ClusterState state) {
        Observation seen{std::make_shared<ClusterState>(std::move(state))};
        MutedCodes muted;
        m_parts->loop.run([&] {
            seen.timeline = m_parts->monitor ? m_parts->monitor->latest().timeline : Timeline();
            muted = m_parts->muted;
        });
        if (const auto past = history(); past && seen.timeline.frames().empty()) {
            seen.timeline = (*past)->leadingUpTo(*seen.state);
        }
        auto diagnosis = std::make_shared<Diagnosis>(diagnose(*seen.state, seen.timeline));
        diagnosis->mute(std::move(muted));
        seen.diagnosis = std::move(diagnosis);
        return seen;
    });
}

void Session::inspectSlot(Slot slot) {
    m_parts->loop.post([&parts = *m_parts, slot] {
        if (parts.monitor) {
            parts.monitor->inspectSlot(slot);
        }
    });
}

Result<MutedCodes> Session::setMuted(std::string_view code, bool muted) {
    if (m_parts->snapshot) {
        return refuse("Findings are muted on a cluster, not in a file: open the cluster itself.");
    }
    return findingCode(code)
        .and_then([&](const std::string& known) {
            return storeMute(m_parts->settingsFile("mutes.json"), *m_parts->knownNetwork().known, known,
                             muted);
        })
        .map([this](MutedCodes codes) {
            m_parts->loop.run([&] {
                m_parts->muted = codes;
                if (m_parts->monitor) {
                    m_parts->monitor->setMuted(codes);
                }
            });
            return codes;
        });
}

Result<StatePtr> Session::sampleTraffic(const StatePtr& state, Duration duration) {
    if (m_parts->snapshot) {
        return refuse("A snapshot cannot be sampled: open the cluster itself.");
    }
    if (origin().readOnly) {
        return refuse("{} is a read-only connection, on which MONITOR is not run.", origin().name);
    }
    const Network network = m_parts->knownNetwork();
    Courier courier(network, Access::Operate);
    return slotscope::sampleTraffic(courier, *state, duration)
        .map([&](const SlotMetric& traffic) -> StatePtr {
            m_parts->loop.run([&] {
                if (m_parts->monitor) {
                    m_parts->monitor->setSampledTraffic(traffic);
                }
            });
            auto sampled = std::make_shared<ClusterState>(*state);
            sampled->slots.traffic = traffic;
            return sampled;
        });
}

StatePtr Session::surveyNow() {
    if (m_parts->snapshot) {
        return m_parts->snapshot->state;
    }
    StatePtr state;
    m_parts->loop.await([&](const Done& done) {
        m_parts->monitor->surveyNow([&, done] {
            const Observation latest = m_parts->monitor->latest();
            const auto steady = std::make_shared<ClusterState>(*latest.state);
            steady->slots.traffic = meanTraffic(latest.timeline, steady->slots.traffic);
            state = steady;
            done();
        });
    });
    return state;
}

void Session::setSurveyPaused(bool paused) {
    m_parts->loop.post([&parts = *m_parts, paused] {
        if (parts.monitor) {
            parts.monitor->setSurveyPaused(paused);
        }
    });
}

Result<std::vector<Newcomer>> Session::examine(std::string_view addresses) {
    if (m_parts->snapshot) {
        return refuse("Nodes cannot be added to a snapshot: open the cluster itself.");
    }
    const Network network = m_parts->knownNetwork();
    Courier courier(network, Access::ReadOnly);
    return Address::parseList(addresses).and_then(
        [&](const std::vector<Address>& list) { return examineNewcomers(courier, list); });
}

Result<> Session::setLabels(const Labels& changes) {
    if (m_parts->snapshot) {
        return refuse("A snapshot keeps the labels that it was taken with.");
    }
    return storeLabels(m_parts->settingsFile("labels.json"), changes).map([this](Labels stored) {
        const auto labels = std::make_shared<const Labels>(std::move(stored));
        m_parts->loop.run([&] {
            if (m_parts->monitor) {
                m_parts->monitor->setLabels(labels);
            }
        });
        const std::scoped_lock lock(m_parts->knownMutex);
        m_parts->labels = labels;
    });
}

Result<Plan> Session::findRepair() {
    if (m_parts->snapshot) {
        return refuse("A snapshot cannot be repaired: open the cluster itself.");
    }
    return slotscope::findRepair(m_parts->knownNetwork());
}

std::vector<JournalRun> Session::runs(const Topology& topology) const {
    const auto journal = Journal::open(m_parts->journalFolder());
    return journal ? (*journal)->runs(topology) : std::vector<JournalRun>();
}

std::vector<JournalRun::Row> Session::rowsOf(const JournalRun& run) const {
    const auto journal = Journal::open(m_parts->journalFolder());
    return journal ? (*journal)->rows(run.id) : std::vector<JournalRun::Row>();
}

Result<Checks> Session::check(const Plan& plan, const ApplyOptions& options) {
    if (m_parts->snapshot) {
        return refuse("A snapshot cannot be checked or changed: open the cluster itself.");
    }
    if (origin().readOnly) {
        return Checks{readOnlyCheck(origin())};
    }
    return reviewPlan(m_parts->knownNetwork(), plan, options);
}

Outcome Session::apply(const Plan& plan, const ApplyOptions& options, const Controls& controls,
                       const ProgressHandler& onProgress) {
    if (m_parts->snapshot) {
        return {Outcome::Kind::Refused, "A snapshot cannot be changed: open the cluster itself."};
    }
    if (origin().readOnly) {
        return {Outcome::Kind::Refused, readOnlyCheck(origin()).reason};
    }
    RunJournal journal(m_parts->journalFolder(), plan, origin().name, applierName());
    const auto report = [&](const Progress& progress) {
        journal.record(progress);
        if (onProgress) {
            onProgress(progress);
        }
    };
    Outcome outcome = applyPlan(m_parts->knownNetwork(), plan, options, controls, report, applierName());
    journal.finish(outcome);
    refresh();
    return outcome;
}

Result<StatePtr> Session::portrait() {
    if (m_parts->snapshot) {
        return m_parts->snapshot->state;
    }
    const std::scoped_lock lock(m_parts->inspectionMutex);
    return m_parts->inspector->observe().map([this](ClusterState state) -> StatePtr {
        state.origin = m_parts->knownNetwork().origin;
        state.slots =
            measureSlots(*m_parts->courier, state, {.survey = MeasureOrder::Survey::Full, .traffic = true});
        return std::make_shared<ClusterState>(std::move(state));
    });
}

Result<Scenario> Session::twin(int spareNodes) {
    return portrait().and_then([&](const StatePtr& state) { return twinOf(*state, spareNodes); });
}

Result<Rehearsal> Session::rehearse(const Plan& plan, const ApplyOptions& options, const Controls& controls,
                                    const ProgressHandler& onProgress) {
    return portrait().and_then(
        [&](const StatePtr& state) { return rehearsePlan(*state, plan, options, controls, onProgress); });
}

void Session::setTimeRate(double rate) {
    if (m_parts->simulator != nullptr) {
        m_parts->loop.setSpeed(rate);
        m_parts->loop.post([&parts = *m_parts, rate] {
            if (parts.monitor) {
                // A poll for each simulated second would hold the clock back.
                parts.monitor->setInterval(std::clamp<Duration>(fromSeconds(rate / 10), 1s, 15s));
            }
        });
    }
}

void Session::withSimulator(const std::function<void(Simulator&)>& action) {
    if (m_parts->simulator != nullptr) {
        m_parts->loop.run([&] { action(*m_parts->simulator); });
    }
}

} // namespace slotscope
