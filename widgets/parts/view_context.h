#pragma once

#include "plan/attention.h"
#include "widgets/operations/run_log.h"

#include <QObject>

namespace slotscope {

/// The slots and the shard that the user has picked, in whichever view.
class Selection : public QObject {
    Q_OBJECT
public:
    const SlotSet& slots() const { return m_slots; }
    /// Its number, or 0 for none.
    int shard() const { return m_shard; }
    void setSlots(const SlotSet& slots);
    void setShard(int number);

Q_SIGNALS:
    void changed();

private:
    SlotSet m_slots;
    int m_shard = 0;
};

/// How far back all charts reach, and the moment that the user points at.
class TimeCursor : public QObject {
    Q_OBJECT
public:
    std::optional<TimePoint> time() const { return m_time; }
    Duration span() const { return m_span; }
    void setTime(std::optional<TimePoint> time);
    void setSpan(Duration span);

Q_SIGNALS:
    void moved();
    void spanChanged();

private:
    std::optional<TimePoint> m_time;
    Duration m_span = 5min;
};

/// Whether a plan may start. A live cluster opens locked, and locks again after each plan.
class OperationLock : public QObject {
    Q_OBJECT
public:
    enum class State { ReadOnly, Locked, Unlocked, Running };

    explicit OperationLock(const Origin& origin);

    State state() const { return m_state; }
    /// Does nothing on a snapshot, or while a plan runs.
    void toggle();
    /// False unless it was unlocked.
    bool beginPlan();
    void endPlan() { enter(m_resting); }

Q_SIGNALS:
    void changed();

private:
    void enter(State state);

    State m_resting;
    State m_state;
};

/// The measurements of slots that the user can ask for, and which of them are under way.
class Measuring : public QObject {
    Q_OBJECT
public:
    static constexpr Duration kSampleTime = 3s; ///< a node

    bool surveying() const { return m_surveying; }
    bool sampling() const { return m_sampling; }
    /// The background survey.
    bool paused() const { return m_paused; }
    void setSurveying(bool surveying);
    void setSampling(bool sampling);
    void togglePause();

Q_SIGNALS:
    void changed();
    void surveyRequested();
    void sampleRequested();
    void pauseRequested(bool paused);

private:
    bool m_surveying = false;
    bool m_sampling = false;
    bool m_paused = false;
};

/// The ways into the guides, from anywhere in the frame.
class GuideRequests : public QObject {
    Q_OBJECT
Q_SIGNALS:
    /// Opens it at its preview.
    void planOffered(const Plan& plan);
    void repairWanted();
};

/// Asks for nodes' host and zone labels to be stored.
class Labelling : public QObject {
    Q_OBJECT
Q_SIGNALS:
    void requested(const Labels& changes);
};

/// What the views of one cluster share.
struct ViewContext {
    explicit ViewContext(const Origin& origin) : origin(origin), lock(origin) {}

    Origin origin;
    Selection selection;
    TimeCursor cursor;
    OperationLock lock;
    Measuring measuring;
    GuideRequests guides;
    Labelling labelling;
    RunLog runs;
    OwnMoves ownMoves;
};

} // namespace slotscope
