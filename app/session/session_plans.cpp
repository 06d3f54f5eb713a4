#include "app/session/rehearsal.h"
#include "app/session/run_journal.h"
#include "app/session/saved_connections.h"
#include "app/session/session_parts.h"
#include "monitor/measure.h"
#include "operate/apply.h"
#include "operate/examine.h"
#include "operate/leftovers.h"
#include "sim/twin.h"

#include <QSysInfo>

namespace slotscope {
namespace {

std::string applierName() {
    return fmt::format("{}@{}", qEnvironmentVariable("USER", "unknown").toStdString(),
                       QSysInfo::machineHostName().toStdString());
}

} // namespace

Result<std::vector<Newcomer>> Session::examine(std::string_view addresses) {
    if (m_parts->snapshot) {
        return refuse("Nodes cannot be added to a snapshot: open the cluster itself.");
    }
    const Network network = m_parts->knownNetwork();
    Courier courier(network, Access::ReadOnly);
    return Address::parseList(addresses).and_then(
        [&](const std::vector<Address>& list) { return examineNewcomers(courier, list); });
}

Result<Plan> Session::findRepair() {
    if (m_parts->snapshot) {
        return refuse("A snapshot cannot be repaired: open the cluster itself.");
    }
    return slotscope::findRepair(m_parts->knownNetwork());
}

std::vector<JournalRun> Session::runs(const Topology& topology) const {
    const auto journal = Journal::open(m_parts->journalFolder());
    return journal ? (*journal)->runs(topology) : std::vector<JournalRun>();
}

std::vector<JournalRun::Row> Session::rowsOf(const JournalRun& run) const {
    const auto journal = Journal::open(m_parts->journalFolder());
    return journal ? (*journal)->rows(run.id) : std::vector<JournalRun::Row>();
}

Result<Checks> Session::check(const Plan& plan, const ApplyOptions& options) {
    if (m_parts->snapshot) {
        return refuse("A snapshot cannot be checked or changed: open the cluster itself.");
    }
    if (origin().readOnly) {
        return Checks{readOnlyCheck(origin())};
    }
    return reviewPlan(m_parts->knownNetwork(), plan, options);
}

Outcome Session::apply(const Plan& plan, const ApplyOptions& options, const Controls& controls,
                       const ProgressHandler& onProgress) {
    if (m_parts->snapshot) {
        return {Outcome::Kind::Refused, "A snapshot cannot be changed: open the cluster itself."};
    }
    if (origin().readOnly) {
        return {Outcome::Kind::Refused, readOnlyCheck(origin()).reason};
    }
    RunJournal journal(m_parts->journalFolder(), plan, origin().name, applierName());
    const auto report = [&](const Progress& progress) {
        journal.record(progress);
        if (onProgress) {
            onProgress(progress);
        }
    };
    Outcome outcome = applyPlan(m_parts->knownNetwork(), plan, options, controls, report, applierName());
    journal.finish(outcome);
    refresh();
    return outcome;
}

Result<StatePtr> Session::portrait() {
    if (m_parts->snapshot) {
        return m_parts->snapshot->state;
    }
    const std::scoped_lock lock(m_parts->inspectionMutex);
    return m_parts->inspector->observe().map([this](ClusterState state) -> StatePtr {
        state.origin = m_parts->knownNetwork().origin;
        state.slots =
            measureSlots(*m_parts->courier, state, {.survey = MeasureOrder::Survey::Full, .traffic = true});
        return std::make_shared<ClusterState>(std::move(state));
    });
}

Result<Scenario> Session::twin(int spareNodes) {
    return portrait().and_then([&](const StatePtr& state) { return twinOf(*state, spareNodes); });
}

Result<Rehearsal> Session::rehearse(const Plan& plan, const ApplyOptions& options, const Controls& controls,
                                    const ProgressHandler& onProgress) {
    return portrait().and_then(
        [&](const StatePtr& state) { return rehearsePlan(*state, plan, options, controls, onProgress); });
}

} // namespace slotscope
