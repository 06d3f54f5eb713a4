#pragma once

#include "app/cli/command.h"

namespace slotscope {

/// The options that `plan` and `apply` share, so that a plan is judged as it will be run.
class ApplyArguments {
public:
    void declare(Arguments& arguments);
    Result<ApplyOptions> options() const;

private:
    std::vector<std::string> m_accepted;
    std::string m_method = "auto";
    double m_stallMs = toSeconds(ApplyOptions().stallBudget) * 1000;
};

/// A command that runs a saved plan, which is read before anything is connected to.
class SavedPlanCommand : public TargetCommand {
protected:
    Arguments declareWithPlan(Arguments& parent, const std::string& name, const std::string& description);
    const std::string& path() const { return m_path; }
    const Plan& plan() const { return m_plan; }
    const ApplyOptions& options() const { return m_options; }

private:
    Result<> prepare() final;

    std::string m_path;
    ApplyArguments m_arguments;
    ApplyOptions m_options;
    Plan m_plan;
};

/// What every `plan` command does with its plan: show it, check it and save it.
class PlanCommand : public TargetCommand {
protected:
    Arguments declarePlan(Arguments& parent, const std::string& name, const std::string& description);
    /// It may replace `state` with one that has the slot figures it needs.
    virtual Result<Plan> makePlan(Session& session, StatePtr& state) = 0;

private:
    Result<ExitStatus> runOn(Session& session, Console& console) final;

    std::string m_path;
    ApplyArguments m_applyArguments;
};

} // namespace slotscope
