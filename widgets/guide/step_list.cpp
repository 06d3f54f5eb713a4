#include "widgets/guide/step_list.h"

#include "cluster/units.h"

#include <ranges>

namespace slotscope {

void listSteps(StatusList& list, const Plan& plan, const QIcon& icon) {
    for (const Step& step : plan.steps | std::views::take(kMostStepsListed)) {
        list.add(icon, qs(describe(step)));
    }
    if (const auto more = std::ssize(plan.steps) - kMostStepsListed; more > 0) {
        list.add(icon, qs("And " + counted(more, "more step") + "."));
    }
}

} // namespace slotscope
