#include "monitor/recorder.h"

#include "cluster/figures.h"
#include "cluster/unreached.h"
#include "series/thinning.h"

#include <QRegularExpression>

#include <limits>

namespace slotscope {
namespace {

/// Calls `column(makeKey, value)` for every series, always in the same order for the same map.
template <class Visitor>
void visitFigures(const ClusterState& state, Visitor column) {
    const auto visitSums = [&](const Figures& figures, auto keyFor) {
        for (const auto& entry : {std::pair{Metric::Ops, figures.ops},
                                  {Metric::Reads, figures.reads},
                                  {Metric::Writes, figures.writes},
                                  {Metric::Memory, figures.memory},
                                  {Metric::Keys, figures.keys}}) {
            column([&] { return keyFor(entry.first); }, entry.second);
        }
    };
    visitSums(clusterFigures(state), SeriesKey::cluster);
    for (const Shard& shard : state.shards) {
        visitSums(shardFigures(state, shard),
                  [&](Metric metric) { return SeriesKey::shard(shard.number, metric); });
    }
    for (std::size_t index = 0; index < state.nodes().size(); ++index) {
        const Node& node = state.nodes()[index];
        const NodeStatus& status = state.statuses[index];
        for (const auto& entry :
             {std::pair{Metric::Ops, status.rates ? Figure(status.rates->ops) : std::nullopt},
              {Metric::Memory, status.figure("used_memory")},
              {Metric::RoundTrip, status.roundTrip ? Figure(toSeconds(*status.roundTrip)) : std::nullopt},
              {Metric::Lag, node.isReplica() ? replicaLink(state, node).lagBytes : std::nullopt}}) {
            column([&] { return SeriesKey::node(node.id, entry.first); }, entry.second);
        }
    }
}

/// Events outlive the run that numbered the shards, so they name a shard by its primary.
std::string withoutShardNumbers(const std::string& title, const ClusterState& state) {
    static const QRegularExpression named(R"(Shard (\d+))");
    QString text = QString::fromStdString(title);
    for (auto match = named.match(text); match.hasMatch();
         match = named.match(text, match.capturedStart() + 1)) {
        const Shard* shard = state.shardNumbered(match.captured(1).toInt());
        text.replace(match.capturedStart(), match.capturedLength(),
                     QString::fromStdString(shard != nullptr ? state.primaryOf(*shard).name() : "a shard"));
    }
    return text.toStdString();
}

bool sameSubjects(const ClusterState& a, const ClusterState& b) {
    return a.topology == b.topology ||
           (std::ranges::equal(a.nodes(), b.nodes(), {}, &Node::id, &Node::id) &&
            std::ranges::equal(a.shards, b.shards, {}, &Shard::number, &Shard::number));
}

} // namespace

void Recorder::record(const StatePtr& state) {
    recordFigures(*state);
    if (m_last) {
        recordNodeEvents(*m_last, *state);
        if (state->move && !m_last->move) {
            m_timeline.append(Event{state->time, Event::Kind::Move, "Slots began to move"});
        } else if (const auto& move = m_last->move; move && !state->move && !move->moved.empty()) {
            m_timeline.append(Event{state->time, Event::Kind::Move,
                                    counted(move->moved.size(), "slot") + " moved", move->moved,
                                    state->time - move->since});
        }
        recordFlushes(*m_last, *state);
    } else {
        m_began = state->time;
    }
    m_last = state;
}

void Recorder::recordGap() {
    if (!m_timeline.frames().empty()) {
        m_timeline.append(*gapAfter(*m_timeline.frames().back()));
    }
}

void Recorder::recordSlots(TimePoint time, const SlotData& data) {
    constexpr Duration spacing = 4500ms; // a little under that of the readings
    const SlotFrame* last = m_timeline.slotFrames().empty() ? nullptr : &m_timeline.slotFrames().back();
    if (data.keys.available() && (last == nullptr || time - last->time >= spacing)) {
        SlotFrame frame = SlotFrame::of(time, data, last);
        // A sample is of one moment, and would pass for steady traffic if it were repeated.
        if (data.traffic.unit() == SlotMetric::Unit::CommandsPerSecond &&
            data.traffic.sharesValuesWith(m_lastTraffic)) {
            frame.layers[static_cast<std::size_t>(SlotFrame::Layer::Traffic)] = {};
        }
        m_lastTraffic = data.traffic;
        m_timeline.append(std::move(frame));
    }
}

void Recorder::note(const Finding& finding) {
    // The first rates and slot counts take this long, and what they show did not begin just then.
    constexpr Duration opening = 5s;
    const bool standing = finding.since - m_began <= opening;
    m_timeline.append(Event{m_last->time, Event::Kind::Finding,
                            withoutShardNumbers(finding.title, *m_last) +
                                (standing ? " (already so when watching began)" : "")});
}

// By the counters, as the rates of a poll that the flush held up are never published.
void Recorder::recordFlushes(const ClusterState& before, const ClusterState& after) {
    Event flush{after.time, Event::Kind::Flush};
    std::vector<const Node*> flushed;
    for (const Shard& shard : after.shards) {
        const Node& node = after.primaryOf(shard);
        const Info* was = before.statusOf(node.id).lastInfo.get();
        const Info* is = after.statuses[shard.primary].lastInfo.get();
        if (was == nullptr || is == nullptr || was->field("run_id") != is->field("run_id")) {
            continue;
        }
        const auto grown = [&](std::string_view part) {
            double growth = 0;
            for (const auto* counter : {"cmdstat_flushdb", "cmdstat_flushall"}) {
                growth += Info::Field{counter, is->field(counter)}.part(part).value_or(0) -
                          Info::Field{counter, was->field(counter)}.part(part).value_or(0);
            }
            return growth;
        };
        if (grown("calls") > 0) {
            flushed.push_back(&node);
            flush.slots |= node.slots;
            flush.duration = std::max(flush.duration, fromSeconds(grown("usec") / 1e6));
        }
    }
    if (!flushed.empty()) {
        flush.text = fmt::format("A flush of {} took {}",
                                 flushed.size() == 1 ? flushed.front()->name()
                                                     : counted(std::ssize(flushed), "primary", "primaries"),
                                 formatDuration(flush.duration));
        m_timeline.append(std::move(flush));
    }
}

void Recorder::recordFigures(const ClusterState& state) {
    const auto columns = m_last && sameSubjects(*m_last, state) ? nullptr : std::make_shared<Columns>();
    Frame frame{.time = state.time};
    frame.low.reserve(m_columns ? m_columns->size() : 0);
    visitFigures(state, [&](const auto& makeKey, Figure value) {
        if (columns) {
            columns->emplace(makeKey(), static_cast<int>(frame.low.size()));
        }
        frame.low.push_back(static_cast<float>(value.value_or(std::numeric_limits<double>::quiet_NaN())));
    });
    m_columns = columns ? columns : m_columns;
    frame.columns = m_columns;
    m_timeline.append(std::move(frame));
}

void Recorder::recordNodeEvents(const ClusterState& before, const ClusterState& after) {
    const auto note = [&](Event::Kind kind, const Node& node, std::string_view what) {
        m_timeline.append(Event{after.time, kind, fmt::format("{} {}", node.name(), what), node.slots});
    };
    for (const Node& node : after.nodes()) {
        const Node* former = before.topology->find(node.id);
        if (former == nullptr) {
            if (!node.handshake) {
                note(Event::Kind::Joined, node, "joined");
            }
            continue;
        }
        const NodeStatus& was = before.statusOf(node.id);
        const NodeStatus& is = after.statusOf(node.id);
        if (was.lastInfo && is.lastInfo && was.lastInfo->field("run_id") != is.lastInfo->field("run_id")) {
            note(Event::Kind::Restart, node, "restarted");
        } else if (refusesLogin(is) && !refusesLogin(was)) {
            note(Event::Kind::Finding, node, "runs, but refuses the login");
        } else if ((was.up() || was.lastSeen) && was.reach != NodeStatus::Reach::Down &&
                   is.reach == NodeStatus::Reach::Down) {
            note(Event::Kind::NodeDown, node, "stopped answering");
        } else if (was.reach == NodeStatus::Reach::Down && is.up()) {
            note(Event::Kind::NodeUp, node, "answers again");
        }
        if (former->isReplica() && node.isPrimary()) {
            note(Event::Kind::Failover, node, "became the primary of its shard");
        }
    }
    for (const Node& node : before.nodes()) {
        if (!node.handshake && after.topology->find(node.id) == nullptr) {
            note(Event::Kind::Left, node, "left");
        }
    }
}

} // namespace slotscope
