#include "widgets/operations/run_log.h"

namespace slotscope {

void RunLog::setReading(Reading reading) {
    m_reading = std::move(reading);
    Q_EMIT changed();
}

const JournalRun* RunLog::find(std::int64_t id) const {
    if (!m_reading) {
        return nullptr;
    }
    const auto found = std::ranges::find(m_reading->runs, id, &JournalRun::id);
    return found == m_reading->runs.end() ? nullptr : &*found;
}

const JournalRun* RunLog::unfinished() const {
    if (!m_reading) {
        return nullptr;
    }
    const auto found = std::ranges::find_if(m_reading->runs, &JournalRun::unfinished);
    return found == m_reading->runs.end() ? nullptr : &*found;
}

void RunLog::pick(std::int64_t id) {
    m_picked = id;
    Q_EMIT readRequested();
}

} // namespace slotscope
