#include "operate/slot_stats.h"

namespace slotscope {

Result<> applySlotStats(Run& run, const SlotStatsStep& step) {
    run.report("Switching slot statistics on");
    const auto state = run.inspector.lookAgain();
    if (!state) {
        return passOn(state);
    }
    for (const NodeRef& planned : step.nodes) {
        const Info* info = state->statusOf(planned.id).info();
        if (info == nullptr) {
            continue;
        }
        const NodeRef& node = *state->topology->find(planned.id);
        const auto setting = run.courier.ask({node, {{"CONFIG", "GET", "cluster-slot-stats-enabled"}}});
        const std::string current = setting ? setting->back()[1].text : "";
        if (current == "yes" || current.find("net") != std::string::npos) {
            continue;
        }
        // Redis cannot start counting memory while it runs, and stops for good if the new value leaves it
        // out.
        const std::string value = info->version().product == Product::Valkey ? "yes"
                                  : current.find("mem") == std::string::npos ? "cpu net"
                                                                             : "cpu net mem";
        if (const auto set = withoutErrors(
                run.courier.ask({node, {{"CONFIG", "SET", "cluster-slot-stats-enabled", value}}}), node,
                "CONFIG SET");
            !set) {
            return passOn(set);
        }
    }
    return {};
}

} // namespace slotscope
