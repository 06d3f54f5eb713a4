#include "app/cli/plan_command.h"

#include "app/cli/plan_report.h"
#include "plan/plan_checks.h"
#include "store/plan_file.h"

namespace slotscope {

void ApplyArguments::declare(Arguments& arguments) {
    arguments.repeatable("--accept", m_accepted,
                         "Override a check that is a matter of judgement; repeatable");
    arguments.option("--method", m_method, "How to move slots", {"auto", "classic", "atomic"});
    arguments.number("--stall-ms", m_stallMs, 0.1, 10000,
                     "The longest that a classic move's write may occupy a node (default 5)");
}

Result<ApplyOptions> ApplyArguments::options() const {
    using Method = ApplyOptions::Method;
    ApplyOptions options{{m_accepted.begin(), m_accepted.end()},
                         m_method == "classic"  ? Method::Classic
                         : m_method == "atomic" ? Method::Atomic
                                                : Method::Auto,
                         fromSeconds(m_stallMs / 1000)};
    return validateAccepted(options.accepted).map([&] { return options; });
}

Arguments SavedPlanCommand::declareWithPlan(Arguments& parent, const std::string& name,
                                            const std::string& description) {
    Arguments arguments = declareWithTarget(parent, name, description);
    arguments.required("PLAN", m_path, "A file written by plan");
    m_arguments.declare(arguments);
    return arguments;
}

Result<> SavedPlanCommand::prepare() {
    return m_arguments.options()
        .map([this](ApplyOptions options) { m_options = std::move(options); })
        .and_then([this] { return loadPlan(m_path); })
        .map([this](Plan plan) { m_plan = std::move(plan); });
}

Arguments PlanCommand::declarePlan(Arguments& parent, const std::string& name,
                                   const std::string& description) {
    Arguments arguments = declareWithTarget(parent, name, description);
    arguments.option("-o,--output", m_path, "The plan file to write; without it the plan is only shown");
    m_applyArguments.declare(arguments);
    return arguments;
}

Result<ExitStatus> PlanCommand::runOn(Session& session, Console& console) {
    const auto options = m_applyArguments.options();
    auto state = options.and_then([&](const ApplyOptions&) { return session.inspect(); });
    const auto plan = state.and_then([&](StatePtr& polled) { return makePlan(session, polled); });
    if (!plan) {
        return passOn(plan);
    }
    printPreview(console.out, *plan, previewPlan(*plan, **state, *options));

    const auto checks = session.origin().canOperate() ? session.check(*plan, *options) : Checks();
    if (!checks) {
        return passOn(checks);
    }
    if (checks->empty()) {
        console.out << "\nA snapshot cannot be checked; apply checks the cluster itself.\n";
    } else {
        printChecks(console.out, *checks);
    }
    // Saved even if a check failed: apply checks again, when the cause may be gone or accepted.
    if (!m_path.empty()) {
        if (const auto saved = savePlan(*plan, m_path); !saved) {
            return passOn(saved);
        }
        console.out << "\nSaved " << m_path << ". Nothing has been changed.\n";
    }
    if (const auto failed = std::ranges::find_if(*checks, &Check::failed); failed != checks->end()) {
        return refuse("The plan cannot be applied now, because the {} check failed: {}", failed->name,
                      failed->reason);
    }
    return ExitStatus::Done;
}

} // namespace slotscope
