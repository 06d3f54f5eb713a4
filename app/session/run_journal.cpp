#include "app/session/run_journal.h"

#include <spdlog/spdlog.h>

namespace slotscope {
namespace {

TimePoint wallClock() {
    return std::chrono::floor<Duration>(std::chrono::system_clock::now());
}

} // namespace

RunJournal::RunJournal(const std::filesystem::path& folder, const Plan& plan, const std::string& cluster,
                       const std::string& applier) {
    if (auto opened = Journal::open(folder)) {
        m_journal = std::move(*opened);
        m_journal->begin(plan, cluster, applier, wallClock());
    } else {
        spdlog::warn("{}", opened.error().message);
    }
}

void RunJournal::record(const Progress& progress) {
    if (!m_journal) {
        return;
    }
    if (const SlotSet arrived = (progress.moved - m_last.moved) & m_last.moving; !arrived.empty()) {
        m_journal->add({wallClock(), progress.step,
                        fmt::format("Moved {} ({})", counted(arrived.size(), "slot"), arrived.toString())});
    }
    if (progress.activity != m_last.activity) {
        m_journal->add({wallClock(), progress.step, progress.activity});
    }
    m_last = progress;
}

void RunJournal::finish(const Outcome& outcome) {
    using State = JournalRun::State;
    constexpr std::array states{State::Done, State::Cancelled, State::Refused, State::Failed};
    if (m_journal) {
        m_journal->end(states[static_cast<int>(outcome.kind)], outcome.message, wallClock());
    }
}

} // namespace slotscope
