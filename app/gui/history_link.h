#pragma once

#include "app/gui/background.h"
#include "app/session/session.h"
#include "widgets/frame/cluster_frame.h"

namespace slotscope {

/// Runs one job at a time off the GUI thread. Of those that wait, only the last runs.
template <class Value>
class LastJob : public QObject {
public:
    LastJob(Background& background, std::function<void(const Value&)> done)
        : m_background(background), m_done(std::move(done)) {}

    void ask(std::function<Value()> work) {
        m_next = std::move(work);
        startNext();
    }
    /// Nothing that was asked so far is answered.
    void drop() {
        m_next = {};
        m_dropped = true;
    }
    /// While an answer is handed over: whether a later job waits.
    bool overtaken() const { return m_next != nullptr; }

private:
    void startNext() {
        if (!m_next || std::exchange(m_running, true)) {
            return;
        }
        m_dropped = false;
        m_background.run(this, std::exchange(m_next, {}), [this](const Value& value) {
            if (!m_dropped) {
                m_done(value);
            }
            m_running = false;
            startNext();
        });
    }

    Background& m_background;
    std::function<void(const Value&)> m_done;
    std::function<Value()> m_next;
    bool m_running = false;
    bool m_dropped = false;
};

/// Answers a frame's requests for its cluster's history.
class HistoryLink : public QObject {
public:
    HistoryLink(std::shared_ptr<Session> session, ClusterFrame& frame, Background& background);

    void follow(const StatePtr& present);

private:
    struct Opened {
        std::shared_ptr<const History> history;
        Rewind::Reading reading;
    };

    void readOverview(Duration span);
    void compareSides(const ComparedSide& before, const ComparedSide& after);
    void save(TimeRange range, const QString& path, bool withKeyNames);
    void showMoment(const Result<Observation>& moment);
    void showOverview(const Result<Opened>& opened);

    std::shared_ptr<Session> m_session;
    ClusterFrame& m_frame;
    Background& m_background;
    StatePtr m_present;
    /// That of the last overview, which is where every moment to ask for comes from.
    std::shared_ptr<const History> m_history;
    LastJob<Result<Observation>> m_moments;
    LastJob<Result<Opened>> m_overviews;
    LastJob<Result<Compared>> m_comparisons;
};

} // namespace slotscope
