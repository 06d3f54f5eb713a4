#pragma once

#include "operate/operation.h"
#include "store/journal.h"

namespace slotscope {

/// Writes one run to the journal as it goes: a row for each window of slots, and for each other activity.
class RunJournal {
public:
    RunJournal(const std::filesystem::path& folder, const Plan& plan, const std::string& cluster,
               const std::string& applier);

    void record(const Progress& progress);
    void finish(const Outcome& outcome);

private:
    std::unique_ptr<Journal> m_journal; ///< null if it cannot be opened, which must not stop the run
    Progress m_last;
};

} // namespace slotscope
