#pragma once

#include "plan/attention.h"
#include "series/finding.h"
#include "sim/drill.h"
#include "widgets/history/rewind.h"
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

/// How far back all charts reach, the part of that they are zoomed to, and the moment that the user points
/// at.
class TimeCursor : public QObject {
    Q_OBJECT
public:
    struct Zoom {
        TimePoint from;
        TimePoint to;

        bool operator==(const Zoom&) const = default;
    };

    std::optional<TimePoint> time() const { return m_time; }
    Duration span() const { return m_span; }
    /// The span, and beyond it for as long as a zoom would else slide out of sight.
    Duration reach(TimePoint now) const;
    const std::optional<Zoom>& zoom() const { return m_zoom; }
    void setTime(std::optional<TimePoint> time);
    /// Also ends the zoom.
    void setSpan(Duration span);
    void setZoom(std::optional<Zoom> zoom);

Q_SIGNALS:
    void moved();
    void spanChanged();
    void zoomChanged();

private:
    std::optional<TimePoint> m_time;
    Duration m_span = 5min;
    std::optional<Zoom> m_zoom;
};

/// Whether a plan may start. A live cluster opens locked, and locks again after each plan.
class OperationLock : public QObject {
    Q_OBJECT
public:
    enum class State { ReadOnly, Locked, Unlocked, Running };

    explicit OperationLock(const Origin& origin);

    State state() const { return m_held && m_state != State::Running ? State::ReadOnly : m_state; }
    /// While held, no plan can start. One that runs goes on.
    void hold(bool held);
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
    bool m_held = false;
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
    void inspectionRequested(Slot slot);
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
    /// Opens the guide that mends it, with its goal filled in.
    void remedyWanted(const Finding& finding);
};

/// The ways to a thing's own view, from anywhere in the frame.
class Navigation : public QObject {
    Q_OBJECT
Q_SIGNALS:
    void viewWanted(const QString& name);
    void nodeWanted(const NodeId& node);
    void slotWanted(Slot slot);
    /// An empty code is the gravest.
    void findingWanted(const std::string& code);
};

/// Asks for a finding code to be muted on this cluster, or no longer.
class Muting : public QObject {
    Q_OBJECT
Q_SIGNALS:
    void requested(const std::string& code, bool muted);
};

/// What only a simulated cluster can tell, and be told.
class Simulation : public QObject {
    Q_OBJECT
public:
    struct Reading {
        std::vector<ActiveDrill> drills;
        std::vector<Outage> outages;
        std::vector<Address> spares; ///< that started outside the cluster, and may have joined since
        std::int64_t lostWrites = 0;
    };

    const Reading& reading() const { return m_reading; }
    bool hasReading() const { return m_read; }
    /// Its seconds for each real one.
    double rate() const { return m_rate; }
    void setReading(Reading reading);
    void setRate(double rate);

Q_SIGNALS:
    void changed();
    void rateChanged();
    void drillRequested(const Drill& drill);
    void healRequested();

private:
    Reading m_reading;
    bool m_read = false;
    double m_rate = 1;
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

    /// Whether what shows is the cluster itself, as it is now.
    bool canOperate() const { return origin.canOperate() && !rewind.inPast(); }
    bool recorded() const { return origin.canOperate() || origin.kind == Origin::Kind::Past; }

    Origin origin;
    Selection selection;
    TimeCursor cursor;
    OperationLock lock;
    Measuring measuring;
    GuideRequests guides;
    Navigation navigation;
    Muting muting;
    Simulation simulation;
    Labelling labelling;
    Rewind rewind;
    RunLog runs;
    OwnMoves ownMoves;
};

} // namespace slotscope
