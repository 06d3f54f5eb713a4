#pragma once

#include "plan/plan.h"
#include "store/document.h"

namespace slotscope {

QJsonObject planJson(const Plan& plan);
Plan readPlan(const Field& root);

} // namespace slotscope
