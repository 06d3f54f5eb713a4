#pragma once

#include "plan/plan.h"

#include <filesystem>

class QLockFile;

namespace slotscope {

/// One run of a plan, as the journal has it. It holds no key name and no secret.
struct JournalRun {
    enum class State {
        Running,
        Interrupted, ///< its program ended without a word
        Done,
        Cancelled,
        Refused,
        Failed,
    };

    struct Row {
        TimePoint time;
        int step = 0;
        std::string text;
    };

    std::int64_t id = 0;
    Plan plan;
    std::string cluster;
    std::string applier;
    TimePoint started;
    std::optional<TimePoint> ended;
    State state = State::Running;
    std::string message;
    /// The plan's latest run stopped short, and the cluster does not show the plan as done.
    bool unfinished = false;
};

inline constexpr std::array<std::string_view, 6> kRunStateNames{"running",   "interrupted", "done",
                                                                "cancelled", "refused",     "failed"};

/// The audit trail of applied plans, in SQLite. Several programs may have it open. Use each object on one
/// thread.
class Journal {
public:
    static Result<std::unique_ptr<Journal>> open(const std::filesystem::path& folder);
    ~Journal();

    /// A failure to write is logged and no more: the cluster holds the progress, and a move must not stop for
    /// it.
    void begin(const Plan& plan, const std::string& cluster, const std::string& applier, TimePoint time);
    void add(const JournalRun::Row& row);
    void end(JournalRun::State state, const std::string& message, TimePoint time);

    /// The latest runs that involve a node of this cluster, newest first.
    std::vector<JournalRun> runs(const Topology& topology) const;
    std::vector<JournalRun::Row> rows(std::int64_t run) const;

private:
    explicit Journal(std::filesystem::path folder);
    std::unique_ptr<QLockFile> lockFor(std::int64_t run) const;

    std::filesystem::path m_folder;
    std::string m_connection;
    std::int64_t m_run = 0;
    std::unique_ptr<QLockFile>
        m_running; ///< a dead program's lock goes stale, which tells interrupted from running
};

} // namespace slotscope
