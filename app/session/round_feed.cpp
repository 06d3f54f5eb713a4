#include "app/session/round_feed.h"

namespace slotscope {

RoundFeed::RoundFeed(Session& session, Duration interval) {
    session.watch(
        [mailbox = m_mailbox](Observation observation) {
            const std::scoped_lock lock(mailbox->mutex);
            const bool newRound =
                std::exchange(mailbox->lastRound, observation.state->time) != observation.state->time;
            if (!observation.state->origin.canOperate() ||
                (newRound && observation.timeline.frames().size() > 1)) {
                mailbox->unread = std::move(observation);
                mailbox->arrived.notify_one();
            }
        },
        interval);
}

Observation RoundFeed::next() {
    std::unique_lock lock(m_mailbox->mutex);
    m_mailbox->arrived.wait(lock, [this] { return m_mailbox->unread.has_value(); });
    return *std::exchange(m_mailbox->unread, std::nullopt);
}

Observation observeOnce(Session& session) {
    RoundFeed feed(session);
    Observation observation = feed.next();
    // A node that has not answered yet is either slow or down, and the file should say which.
    const auto undecided = [&](const Node& node) {
        return node.pollable() && observation.state->statusOf(node.id).reach == NodeStatus::Reach::Waiting;
    };
    while (session.origin().canOperate() && std::ranges::any_of(observation.state->nodes(), undecided)) {
        observation = feed.next();
    }
    observation.state =
        session.measure(observation.state, {.survey = MeasureOrder::Survey::Full, .traffic = true});
    return observation;
}

} // namespace slotscope
