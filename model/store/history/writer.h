#pragma once

#include "series/observation.h"

#include <filesystem>

class QLockFile;

namespace slotscope {

class Database;

inline constexpr std::int64_t kHistoryLimitBytes = std::int64_t{1} << 30U;

/// Adds to one cluster's history, and thins it. Use each object on one thread.
class HistoryWriter {
public:
    explicit HistoryWriter(std::filesystem::path path, std::int64_t limitBytes = kHistoryLimitBytes);
    ~HistoryWriter();

    /// Stores the moment, and what its timeline has gained since the last one: all of it or nothing. Each
    /// call tries afresh after a failure. While another program writes this history, the error is a refusal.
    Result<> append(const Observation& observation);

private:
    Result<> open();

    std::filesystem::path m_path;
    std::int64_t m_limitBytes;
    std::int64_t m_run = 0;
    std::unique_ptr<QLockFile> m_lock; ///< a dead program's goes stale, and the next takes over
    std::unique_ptr<Database> m_database;
};

} // namespace slotscope
