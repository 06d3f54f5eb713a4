#pragma once

#include "app/session/session.h"

#include <condition_variable>
#include <mutex>

namespace slotscope {

/// Watches a session for a caller that would rather wait than be called back.
class RoundFeed {
public:
    explicit RoundFeed(Session& session, Duration interval = 1s, Record record = Record::No);

    /// Blocks until the next poll is in. The first poll only sets the counters' baseline, and is skipped.
    /// A snapshot has just one round.
    Observation next();

private:
    struct Mailbox {
        std::mutex mutex;
        std::condition_variable arrived;
        std::optional<Observation> unread; ///< a slow reader gets the newest
        TimePoint lastRound;
    };

    std::shared_ptr<Mailbox> m_mailbox = std::make_shared<Mailbox>();
};

/// Blocking: a moment with its rates, its slot figures, its findings and whatever series there are.
Observation observeOnce(Session& session);

/// Blocking: the recorded past. A demo first lives through its own.
Result<std::shared_ptr<const History>> pastOf(Session& session);

} // namespace slotscope
