#pragma once

#include "plan/plan.h"

#include <filesystem>

namespace slotscope {

/// Writes atomically.
Result<> savePlan(const Plan& plan, const std::filesystem::path& path);
Result<Plan> loadPlan(const std::filesystem::path& path);

} // namespace slotscope
