#include "monitor/monitor.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace slotscope {
namespace {

// A node list grows with the cluster, so reading every node's would cost its square.
constexpr std::size_t kViewsPerRound = 8;
constexpr int kEnoughViews = 3;
// How long a round waits for its slowest reply before it is published without it.
constexpr Duration kRoundPatience = 400ms;

} // namespace

Monitor::Monitor(const Network& network, Listener listener, Duration interval)
    : m_links(network, Access::ReadOnly, "slotscope"), m_listener(std::move(listener)), m_interval(interval),
      m_state(std::make_shared<ClusterState>(ClusterState{.origin = network.origin})),
      m_meter(m_links, [this] { onSlotsSettled(); }), m_tickDue(m_links.clock().now()) {
    tick();
}

void Monitor::refresh() {
    m_meter.expire();
    // Rates over a very short span would be noise.
    constexpr Duration shortestRound = 200ms;
    if (const Duration wait = m_lastRound + shortestRound - m_links.clock().now();
        m_links.clock().now() + wait < m_tickDue) {
        m_tickDue = m_links.clock().now() + std::max(wait, Duration::zero());
        m_tick = m_links.clock().after(wait, [this] { tick(); });
    }
}

void Monitor::surveyNow(Done onDone) {
    m_awaitingSurvey.push_back(std::move(onDone));
    if (m_awaitingSurvey.size() == 1) {
        m_meter.survey().stop();
        m_meter.survey().walkDue(*m_state, SlotSet::all(), {.diagnostic = true});
    }
    onSlotsSettled();
}

void Monitor::setSurveyPaused(bool paused) {
    m_surveyPaused = paused;
    if (paused && m_awaitingSurvey.empty()) {
        m_meter.survey().stop();
    }
}

void Monitor::setSampledTraffic(SlotMetric traffic) {
    m_meter.setSampledTraffic(std::move(traffic));
    publish(false);
}

void Monitor::setMuted(MutedCodes codes) {
    m_findings.setMuted(std::move(codes));
    if (m_recorder.last()) {
        m_listener(latest());
    }
}

void Monitor::setLabels(std::shared_ptr<const Labels> labels) {
    auto state = std::make_shared<ClusterState>(*m_state);
    state->origin.labels = std::move(labels);
    m_state = std::move(state);
    publish(false);
}

void Monitor::onSlotsSettled() {
    publish(false);
    if (!m_meter.survey().busy()) {
        for (const Done& done : std::exchange(m_awaitingSurvey, {})) {
            done();
        }
    }
}

void Monitor::wake(Duration slept) {
    for (auto& [id, poll] : m_polls) {
        poll.wake(m_links.clock().now(), slept);
    }
    m_roundEnd = {};
    m_unanswered = 0;
    m_recorder.recordGap();
    m_meter.forgetTraffic();
    refresh();
}

void Monitor::tick() {
    m_sleepWatch.check();
    const TimePoint now = m_links.clock().now();
    // The first rates should not wait for a long interval.
    const Duration interval = m_round == 0 ? std::min<Duration>(m_interval, 1s) : m_interval;
    m_tickDue = std::max(m_tickDue + interval, now + interval / 2);
    m_tick = m_links.clock().after(m_tickDue - now, [this] { tick(); });
    m_links.keepOnly(*m_state->topology);
    if (std::ranges::none_of(m_state->statuses, &NodeStatus::up)) {
        discover();
    }
    pollAll();
}

void Monitor::discover() {
    if (std::exchange(m_discovering, true)) {
        return;
    }
    m_links.discover([this](Result<NodesView> view) {
        m_discovering = false;
        if (view) {
            const NodeId self = view->self;
            m_views[self] = {std::move(*view), m_round};
            if (m_round == 0) {
                mergeViews();
                pollAll();
            }
        }
    });
}

std::set<NodeId> Monitor::nextViewers() {
    std::set<NodeId> viewers;
    const auto& nodes = m_state->nodes();
    for (std::size_t tried = 0; tried < nodes.size() && viewers.size() < kViewsPerRound; ++tried) {
        const std::size_t index = m_nextViewer++ % nodes.size();
        if (m_state->statuses[index].reach != NodeStatus::Reach::Down) {
            viewers.insert(nodes[index].id);
        }
    }
    for (const Dissent& dissent : m_state->dissent | std::views::take(kViewsPerRound)) {
        viewers.insert(dissent.node);
    }
    // Only the two ends of a move know of it.
    for (const Node& node : nodes) {
        for (const Marker& marker : node.markers) {
            viewers.insert(node.id);
            viewers.insert(marker.peer);
        }
    }
    return viewers;
}

void Monitor::pollAll() {
    if (m_state->nodes().empty()) {
        return;
    }
    Clock& clock = m_links.clock();
    const std::set<NodeId> viewers = nextViewers();
    const std::uint64_t round = ++m_round;
    m_lastRound = clock.now();
    m_unanswered = 0;
    m_roundEnd = clock.after(std::min(kRoundPatience, m_interval / 2), [this] { endRound(); });
    for (const Node& node : m_state->nodes()) {
        NodePoll& poll = m_polls[node.id];
        if (!node.pollable() || poll.inFlight()) {
            continue;
        }
        // A node that is known to be down is retried, but no round waits for it.
        const bool awaited = poll.status(clock.now()).reach != NodeStatus::Reach::Down;
        m_unanswered += awaited ? 1 : 0;
        m_links.send({node, poll.begin(clock.now(), {viewers.contains(node.id), true},
                                       m_links.linkTo(node).scansSent())},
                     [this, &poll, round, awaited, ref = node.ref()](Result<Replies> replies) {
                         m_sleepWatch.check();
                         const TimePoint now = m_links.clock().now();
                         if (auto view = poll.finish(now, ref, std::move(replies))) {
                             m_views[ref.id] = {std::move(*view), round};
                         }
                         if (awaited && round == m_round && m_unanswered > 0) {
                             --m_unanswered;
                             if (m_unanswered == 0) {
                                 endRound();
                             }
                         }
                     });
    }
}

void Monitor::mergeViews() {
    // A view that has been merged before would contradict the new ones about whatever has changed since. The
    // last round's stay only where slow replies would else leave one odd node to define the map.
    const bool enough =
        std::ranges::count(m_views | std::views::values, false, &DatedView::merged) >= kEnoughViews;
    std::erase_if(m_views, [&](const auto& entry) {
        return entry.second.round + 1 < m_round || (enough && entry.second.merged);
    });
    std::vector<const NodesView*> views;
    views.reserve(m_views.size());
    for (auto& [id, dated] : m_views) {
        views.push_back(&dated.view);
        dated.merged = true;
    }
    m_state = std::make_shared<ClusterState>(withViews(*m_state, views));
}

void Monitor::endRound() {
    if (m_sleepWatch.check()) {
        return;
    }
    m_roundEnd = {};
    m_unanswered = 0;
    mergeViews();
    std::erase_if(m_polls, [this](const auto& entry) {
        return !entry.second.inFlight() && m_state->topology->find(entry.first) == nullptr;
    });
    publish(true);
    if (m_slotsMeasured) {
        // Not during a move: its keys are on the way, and its nodes have enough to do.
        if (!m_surveyPaused && !m_state->move && m_awaitingSurvey.empty()) {
            m_meter.survey().walkDue(*m_state, SlotSet::all(), SurveyPace::background());
        }
        m_meter.sweepDue(*m_state);
    }
}

void Monitor::publish(bool record) {
    auto state = std::make_shared<ClusterState>(*m_state);
    // Between rounds only the slot figures change, so that figures and charts always show the same poll.
    if (record) {
        state->time = m_links.clock().now();
        addStatuses(*state, m_polls);
        state->move = m_moves.follow(m_recorder.last() ? *m_recorder.last() : *state, *state);
    }
    state->slots = m_meter.data(*state);
    m_state = state;
    if (record) {
        m_recorder.record(m_state);
    }
    if (m_slotsMeasured && !m_meter.busy()) {
        m_recorder.recordSlots(m_links.clock().now(), m_state->slots);
    }
    if (m_slotsMeasured && m_recorder.last()) {
        for (const Finding* finding : m_findings.follow(*m_state, m_recorder.timeline())) {
            m_recorder.note(*finding);
        }
    }
    m_listener(latest());
}

} // namespace slotscope
