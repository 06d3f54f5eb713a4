#include "widgets/reshard/repair_goal.h"

#include "widgets/charts/slot_legend.h"
#include "widgets/charts/slot_map.h"
#include "widgets/parts/card.h"
#include "widgets/parts/status.h"
#include "widgets/theme/icons.h"

namespace slotscope {
namespace {

QString slotsText(const SlotSet& slots) {
    return slots.empty() ? "none" : qs(fmt::format("{} ({})", formatCount(slots.size()), slots.brief()));
}

} // namespace

RepairGoal::RepairGoal()
    : m_map(new SlotMap), m_legend(new SlotLegend),
      m_facts(new FactList({"Open slots", "Slots without an owner", "Stray keys"})) {
    auto* cures = new StatusList;
    const QIcon icon = iconOf("wrench");
    cures->add(icon, "A half-moved slot", "is moved the rest of the way.");
    cures->add(icon, "A marker with no keys behind it", "is cleared.");
    cures->add(icon, "Keys on a node that does not own their slot",
               "go back to the owner. A differing value is never discarded unasked.");
    cures->add(icon, "A slot without an owner", "goes to the node with most of its keys, or to a neighbour.");
    QWidget* side = boxed(
        column({new Card("What is left over", {m_facts}), {new Card("What a repair does", {cures}), 1}}));
    side->setFixedWidth(420);
    fill(this, row({{new Card("Slots", {{m_map, 1}, m_legend}), 1}, side}));
}

Result<PlanOrder> RepairGoal::order(const ClusterState& state) const {
    if (!state.origin.canOperate()) {
        return refuse("A repair has to search the nodes: open the cluster itself.");
    }
    return PlanOrder{"The nodes are searched first, which changes nothing.", PlanOrder::Needs::Leftovers};
}

bool RepairGoal::takeUp(const Finding& finding, const ClusterState& /*state*/) {
    return finding.remedy.kind == Remedy::Kind::Repair;
}

void RepairGoal::redraw() {
    const SlotSet& open = state().topology->openSlots();
    const SlotSet ownerless = SlotSet::all() - state().topology->covered();
    m_map->setState(observation().state);
    m_map->setHighlight(open | ownerless);
    m_legend->setState(observation().state, SlotLayer::Owner, false);
    m_facts->setValues({slotsText(open), slotsText(ownerless), "counted for the preview"});
}

} // namespace slotscope
