#include "app/gui/history_link.h"

#include "store/snapshot.h"
#include "widgets/parts/status.h"

namespace slotscope {
namespace {

Result<StatePtr> readSide(const ComparedSide& side, const StatePtr& present, const History* history) {
    if (side.kind == ComparedSide::Kind::Now || side.state) {
        return side.kind == ComparedSide::Kind::Now ? present : side.state;
    }
    if (side.kind == ComparedSide::Kind::Moment) {
        return history->at(side.time.value_or(present->time)).map([](const Observation& moment) {
            return moment.state;
        });
    }
    return Session::open(FileTarget{side.path.toStdString()})
        .and_then([](const std::shared_ptr<Session>& file) { return file->inspect(); });
}

} // namespace

HistoryLink::HistoryLink(std::shared_ptr<Session> session, ClusterFrame& frame, Background& background)
    : m_session(std::move(session)), m_frame(frame), m_background(background),
      m_moments(background, [this](const Result<Observation>& moment) { showMoment(moment); }),
      m_overviews(background, [this](const Result<Opened>& opened) { showOverview(opened); }),
      m_comparisons(background, [this](const Result<Compared>& compared) {
          if (!m_comparisons.overtaken()) {
              Q_EMIT m_frame.context().rewind.compared(
                  compared ? *compared : Compared{.problem = qs(compared.error().message)});
          }
      }) {
    const Rewind* rewind = &frame.context().rewind;
    connect(rewind, &Rewind::momentWanted, this, [this](TimePoint time) {
        m_moments.ask([history = m_history, time] { return history->at(time); });
    });
    connect(rewind, &Rewind::presentWanted, this, [this] { m_moments.drop(); });
    connect(rewind, &Rewind::overviewWanted, this, &HistoryLink::readOverview);
    connect(rewind, &Rewind::comparisonWanted, this, &HistoryLink::compareSides);
    connect(rewind, &Rewind::snapshotWanted, this, &HistoryLink::save);
}

void HistoryLink::follow(const StatePtr& present) {
    m_present = present;
    if (present->origin.canOperate()) {
        Q_EMIT m_frame.context().rewind.recordingSeen(m_session->recording());
    }
}

void HistoryLink::readOverview(Duration span) {
    m_overviews.ask([session = m_session, now = m_present->time, span] {
        return session->history().and_then([&](const std::shared_ptr<const History>& history) {
            const TimePoint from = span > 0s ? now - span : TimePoint();
            return history->overview({from}).map([&](const HistoryOverview& overview) {
                TimeRange range{from, now};
                if (!overview.spans.empty()) {
                    range.from = span > 0s ? from : overview.spans.front().from;
                    // The time since the last moment is on its way to the disk, and is no gap.
                    const TimePoint last = overview.spans.back().to;
                    range.to = now - last < 1min ? last : now;
                }
                return Opened{history, {range, overview}};
            });
        });
    });
}

void HistoryLink::compareSides(const ComparedSide& before, const ComparedSide& after) {
    if (!m_present) {
        return;
    }
    m_comparisons.ask([before, after, present = m_present, history = m_history] {
        return readSide(before, present, history.get()).and_then([&](const StatePtr& earlier) {
            return readSide(after, present, history.get()).map([&](const StatePtr& later) {
                return Compared{earlier, later, compare(*earlier, *later)};
            });
        });
    });
}

void HistoryLink::save(TimeRange range, const QString& path, bool withKeyNames) {
    m_background.run(
        this,
        [history = m_history, range, path, withKeyNames] {
            return history->over(range).and_then([&](const Observation& observation) {
                return saveSnapshot(observation, path.toStdString(), {withKeyNames});
            });
        },
        [this, path, withKeyNames](const Result<>& saved) {
            m_frame.notice().say(saved ? Token::Good : Token::Danger,
                                 !saved         ? qs(saved.error().message)
                                 : withKeyNames ? "Saved " + path + ", with key names."
                                                : "Saved " + path + ", with aliases for key names.");
        });
}

void HistoryLink::showMoment(const Result<Observation>& moment) {
    // One that is overtaken shows too, so that the views keep up with a drag.
    if (moment) {
        m_frame.presentMoment(*moment);
    } else if (!m_moments.overtaken()) {
        m_frame.notice().say(Token::Warning, qs(moment.error().message));
        Q_EMIT m_frame.context().rewind.momentFailed();
    }
}

void HistoryLink::showOverview(const Result<Opened>& opened) {
    if (m_overviews.overtaken()) {
        return;
    }
    follow(m_present); // the first moments may have been written for this very reading
    m_history = opened ? opened->history : m_history;
    Q_EMIT m_frame.context().rewind.overviewRead(
        opened ? opened->reading : Rewind::Reading{.problem = qs(opened.error().message)});
}

} // namespace slotscope
