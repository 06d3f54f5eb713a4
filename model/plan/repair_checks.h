#pragma once

#include "plan/check_list.h"
#include "plan/plan.h"

namespace slotscope {

SlotSet slotsToRepair(const Plan& plan);

void checkRepairs(CheckList& list, const Plan& plan);

} // namespace slotscope
