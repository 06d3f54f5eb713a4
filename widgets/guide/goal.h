#pragma once

#include "plan/membership_planner.h"
#include "widgets/charts/slot_picture.h"
#include "widgets/parts/view.h"

#include <functional>

namespace slotscope {

/// How to come by a plan.
struct PlanOrder {
    enum class Needs {
        Nothing,
        Survey,    ///< the planner gets a freshly surveyed state, on another thread
        Leftovers, ///< a search of the nodes gives the plan, so there is no planner
        Newcomers, ///< the nodes at `addresses` are examined and complete `growth`, so there is none either
    };

    std::string title;
    Needs needs = Needs::Nothing;
    std::function<Result<Plan>(const ClusterState&)> planner;
    SlotLayer layer = SlotLayer::Owner; ///< what the preview compares at first
    std::string addresses;
    Growth growth;

    static PlanOrder ready(const Plan& plan) {
        return {plan.title, Needs::Nothing, [plan](const ClusterState&) { return Result<Plan>(plan); }};
    }
};

/// A plan, and the state that it was made for.
struct Planned {
    Plan plan;
    StatePtr state;
};

/// A guide's first page, where the user says what they want.
class Goal : public View {
    Q_OBJECT
public:
    /// For what is chosen so far; otherwise what is missing or wrong. It is asked at every update.
    virtual Result<PlanOrder> order(const ClusterState& state) const = 0;
    /// Whether a plan from elsewhere belongs in this goal's guide, rather than in the reshard guide.
    virtual bool claims(const Plan& /*plan*/) const { return false; }
    /// Fills itself in to mend a finding, if that finding's remedy is this goal.
    virtual bool takeUp(const Finding& /*finding*/, const ClusterState& /*state*/) { return false; }

Q_SIGNALS:
    void changed();
};

} // namespace slotscope
