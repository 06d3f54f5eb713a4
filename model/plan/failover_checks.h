#pragma once

#include "plan/check_list.h"
#include "plan/plan.h"

namespace slotscope {

void checkFailover(CheckList& list, const FailoverStep& step);

} // namespace slotscope
