#include "store/plan_file.h"

#include "store/plan_json.h"

namespace slotscope {
namespace {

constexpr Format kPlanFormat{"plan", 1};

} // namespace

Result<> savePlan(const Plan& plan, const std::filesystem::path& path) {
    return writeDocument(path, kPlanFormat, planJson(plan), Layout::Indented);
}

Result<Plan> loadPlan(const std::filesystem::path& path) {
    return loadDocument(path, kPlanFormat, readPlan);
}

} // namespace slotscope
