#include "store/history/recording.h"

#include "store/history/history.h"
#include "store/history/writer.h"

#include <spdlog/spdlog.h>

namespace slotscope {
namespace {

/// A moment's size grows with the cluster, and so does the wait for the next.
Duration momentInterval(std::size_t nodes) {
    return std::clamp<Duration>(static_cast<int>(nodes) * 100ms, 10s, 1min);
}

RecordingStatus statusAfter(const Result<>& written) {
    using State = RecordingStatus::State;
    if (written) {
        return {State::On};
    }
    return {written.error().kind == Error::Kind::Refused ? State::Elsewhere : State::Stopped,
            written.error().message};
}

} // namespace

Recording::Recording(std::filesystem::path folder)
    : m_folder(std::move(folder)), m_thread([this] { work(); }) {}

Recording::~Recording() {
    {
        const std::scoped_lock lock(m_mutex);
        m_ending = true;
        if (m_newest) {
            m_queue.push_back(*m_newest);
        }
    }
    m_changed.notify_all();
    m_thread.join();
}

void Recording::offer(const Observation& observation) {
    const TimePoint time = observation.state->time;
    const std::size_t nodes = observation.state->nodes().size();
    const std::scoped_lock lock(m_mutex);
    if (nodes == 0 || observation.timeline.frames().empty() || time <= m_lastKept) {
        return;
    }
    const auto& events = observation.timeline.events();
    const auto event = events.empty() ? m_lastEvent : std::pair(events.back().time, events.back().text);
    const Duration interval = momentInterval(nodes);
    if (time - m_lastKept < (event == m_lastEvent ? interval : interval / 20)) {
        m_newest = observation;
        return;
    }
    m_newest.reset();
    m_lastKept = time;
    m_lastEvent = event;
    // A stalled disk must not fill the memory. Only a moment is lost: the next one has its series.
    constexpr std::size_t mostQueuedNodes = 1000;
    if (m_queue.size() > 1 && (m_queue.size() >= 64 || m_queue.size() * nodes >= mostQueuedNodes)) {
        m_queue.pop_back();
        ++m_settled;
    }
    m_queue.push_back(observation);
    ++m_kept;
    m_changed.notify_all();
}

void Recording::catchUp() {
    std::unique_lock lock(m_mutex);
    m_changed.wait(lock, [this, kept = m_kept] { return m_settled >= kept; });
}

void Recording::discard() {
    const std::scoped_lock lock(m_mutex);
    m_settled += std::exchange(m_queue, {}).size();
    m_newest.reset();
    m_changed.notify_all();
}

RecordingStatus Recording::status() const {
    const std::scoped_lock lock(m_mutex);
    return m_status;
}

void Recording::work() {
    std::optional<HistoryWriter> writer;
    std::unique_lock lock(m_mutex);
    while (true) {
        m_changed.wait(lock, [this] { return m_ending || !m_queue.empty(); });
        if (m_queue.empty()) {
            return;
        }
        const Observation observation = std::move(m_queue.front());
        m_queue.pop_front();
        const RecordingStatus former = m_status;
        lock.unlock();
        hold().unlock();
        if (!writer) {
            writer.emplace(History::locate(m_folder, *observation.state->topology));
        }
        const RecordingStatus status = statusAfter(writer->append(observation));
        if (status != former && !status.reason.empty()) {
            spdlog::warn("{}", status.reason);
        }
        lock.lock();
        m_status = status;
        ++m_settled;
        m_changed.notify_all();
    }
}

} // namespace slotscope
