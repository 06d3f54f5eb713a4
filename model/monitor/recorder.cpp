#include "monitor/recorder.h"

#include "cluster/figures.h"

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
        }
    }
    m_last = state;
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
        m_timeline.append(Event{after.time, kind, fmt::format("{} {}", node.name(), what)});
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
        } else if (was.up() && !is.up()) {
            note(Event::Kind::NodeDown, node, "stopped answering");
        } else if (was.reach == NodeStatus::Reach::Down && is.up()) {
            note(Event::Kind::NodeUp, node, "answers again");
        }
        if (former->isReplica() && node.isPrimary()) {
            note(Event::Kind::Failover, node, "became the primary of " + after.shardOf(node.id)->name());
        }
    }
    for (const Node& node : before.nodes()) {
        if (!node.handshake && after.topology->find(node.id) == nullptr) {
            note(Event::Kind::Left, node, "left");
        }
    }
}

} // namespace slotscope
