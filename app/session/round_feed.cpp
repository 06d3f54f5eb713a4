#include "app/session/round_feed.h"

#include "diagnose/diagnose.h"

namespace slotscope {

RoundFeed::RoundFeed(Session& session, Duration interval, Record record) {
    session.watch(
        [mailbox = m_mailbox](Observation observation) {
            if (observation.catchingUp) {
                return;
            }
            const std::scoped_lock lock(mailbox->mutex);
            const bool newRound =
                std::exchange(mailbox->lastRound, observation.state->time) != observation.state->time;
            if (!observation.state->origin.canOperate() ||
                (newRound && observation.timeline.frames().size() > 1)) {
                mailbox->unread = std::move(observation);
                mailbox->arrived.notify_one();
            }
        },
        interval, record);
}

Observation RoundFeed::next() {
    std::unique_lock lock(m_mailbox->mutex);
    m_mailbox->arrived.wait(lock, [this] { return m_mailbox->unread.has_value(); });
    return *std::exchange(m_mailbox->unread, std::nullopt);
}

Result<std::shared_ptr<const History>> pastOf(Session& session) {
    if (session.origin().kind == Origin::Kind::Simulated &&
        session.recording().state == RecordingStatus::State::Off) {
        RoundFeed(session, 1s, Record::Yes).next();
    }
    return session.history();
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
    if (session.origin().canOperate()) {
        observation.state =
            session.measure(observation.state, {.survey = MeasureOrder::Survey::Diagnostic, .traffic = true});
        if (const auto past = session.history()) {
            if (const Timeline recorded = (*past)->leadingUpTo(*observation.state);
                !recorded.frames().empty()) {
                observation.timeline = {recorded.frames(), recorded.events(),
                                        observation.timeline.slotFrames()};
            }
        }
        auto diagnosis = std::make_shared<Diagnosis>(diagnose(*observation.state, observation.timeline));
        diagnosis->mute(observation.diagnosis->muted);
        observation.diagnosis = std::move(diagnosis);
    }
    return observation;
}

} // namespace slotscope
