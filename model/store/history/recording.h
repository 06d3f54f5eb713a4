#pragma once

#include "series/observation.h"
#include "store/history/recording_status.h"

#include <condition_variable>
#include <deque>
#include <filesystem>
#include <mutex>
#include <thread>

namespace slotscope {

/// Writes what a monitor sees into its cluster's history, on a thread of its own.
class Recording {
public:
    explicit Recording(std::filesystem::path folder);
    /// Stores the last moment first.
    ~Recording();

    /// Never waits for the disk. It keeps a moment every ten seconds, less often above 100 nodes, and after
    /// each event.
    void offer(const Observation& observation);
    /// No moment begins to be written while the lock is held.
    [[nodiscard]] std::unique_lock<std::mutex> hold() { return std::unique_lock(m_writing); }
    /// Blocks until the moments that it has kept so far are written, or have failed.
    void catchUp();
    /// Drops what is not written yet, for a history that is about to be deleted.
    void discard();
    RecordingStatus status() const;

private:
    void work();

    std::filesystem::path m_folder;
    std::mutex m_writing;
    mutable std::mutex m_mutex;
    std::condition_variable m_changed;
    std::deque<Observation> m_queue;
    std::optional<Observation> m_newest; ///< unless it is queued
    TimePoint m_lastKept;
    std::pair<TimePoint, std::string> m_lastEvent;
    std::uint64_t m_kept = 0;
    std::uint64_t m_settled = 0; ///< of those: written, failed or dropped
    bool m_ending = false;
    RecordingStatus m_status;
    std::thread m_thread;
};

} // namespace slotscope
