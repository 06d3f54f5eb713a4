#include "app/session/session.h"

#include "app/session/demo_past.h"
#include "app/session/session_parts.h"
#include "diagnose/diagnose.h"
#include "monitor/checkup.h"
#include "monitor/measure.h"
#include "monitor/traffic_sample.h"
#include "series/mean_traffic.h"
#include "store/labels_file.h"
#include "store/mutes_file.h"

namespace slotscope {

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
            observation.catchingUp = *catchingUp;
            parts.remember(observation.state->topology);
            onUpdate(std::move(observation));
        };
        parts.monitor = std::make_unique<Monitor>(*parts.network, listener, interval);
        parts.monitor->setMuted(parts.muted);
        if (*catchingUp) {
            // Writing can wait until the present shows, unless the waiting moments would be too large to
            // keep.
            const std::size_t nodes = parts.knownNetwork().known->nodes().size();
            const auto hold =
                recording != nullptr && nodes <= 16 ? recording->hold() : std::unique_lock<std::mutex>();
            liveThroughPast(*parts.monitor, parts.loop.clock(), nodes);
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
