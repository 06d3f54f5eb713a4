#pragma once

#include "series/comparison.h"
#include "store/history/history.h"
#include "store/history/recording_status.h"

#include <QObject>

namespace slotscope {

/// One side of a comparison.
struct ComparedSide {
    enum class Kind { Now, Moment, File };
    Kind kind = Kind::Now;
    std::optional<TimePoint> time; ///< of a moment
    QString path;                  ///< of a file
    StatePtr state;                ///< once it has been read
};

struct Compared {
    StatePtr before;
    StatePtr after;
    Comparison changes;
    QString problem; ///< why there are none
};

/// Whether the views show a past moment, and the ways to ask for the cluster's history.
class Rewind : public QObject {
    Q_OBJECT
public:
    struct Reading {
        TimeRange range;
        HistoryOverview overview;
        QString problem; ///< why it could not be read
    };

    /// Null while the views show the present.
    const StatePtr& moment() const { return m_moment; }
    bool inPast() const { return m_moment != nullptr; }
    void setMoment(StatePtr moment) {
        m_moment = std::move(moment);
        Q_EMIT moved();
    }

Q_SIGNALS:
    void moved();

    // Of each kind of request, only the last is sure to be answered.
    void momentWanted(TimePoint time);
    void presentWanted();
    /// Back from the present; zero for all.
    void overviewWanted(Duration span);
    void comparisonWanted(const ComparedSide& before, const ComparedSide& after);
    void snapshotWanted(TimeRange range, const QString& path, bool withKeyNames);

    void momentFailed();
    void overviewRead(const Reading& reading);
    void compared(const Compared& compared);
    void recordingSeen(const RecordingStatus& status);

private:
    StatePtr m_moment;
};

} // namespace slotscope
