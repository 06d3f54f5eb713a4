#pragma once

#include "plan/check_list.h"
#include "plan/plan.h"

namespace slotscope {

void checkMembership(CheckList& list, const Plan& plan);

} // namespace slotscope
