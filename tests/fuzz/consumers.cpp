#include "tests/fuzz/consumers.h"

#include "cluster/node_summary.h"
#include "diagnose/diagnose.h"
#include "diagnose/topics.h"
#include "plan/attention.h"
#include "plan/loss.h"
#include "plan/plan_checks.h"
#include "plan/preview.h"
#include "plan/rebalance_planner.h"
#include "plan/repair_planner.h"
#include "series/slot_history.h"
#include "store/csv.h"
#include "store/text_report.h"

namespace slotscope {

void showEverything(const Observation& observation) {
    const ClusterState& state = *observation.state;
    diagnosisText({observation.state, observation.timeline,
                   std::make_shared<Diagnosis>(diagnose(state, observation.timeline))});
    summaryText(observation);
    seriesCsv(observation.timeline);
    SlotHistory::of(observation.timeline, {.change = true, .rows = 8});
    for (const Topic& topic : allTopics()) {
        for (const Exhibit& exhibit : topic.exhibits(observation)) {
            exhibitText(exhibit);
        }
    }
    slotExhibits(state, 0);
    for (const Node& node : state.nodes()) {
        reachOf(state, node);
        persistenceOf(state.statusOf(node.id));
    }
    for (const PlaceLoss& place : lossByPlace(state).value_or(std::vector<PlaceLoss>())) {
        place.loss.summary();
    }
    attentionFor(state, {}, nullptr);
}

void weighPlan(const Plan& plan, const ClusterState& state) {
    for (const Step& step : plan.steps) {
        describe(step);
    }
    previewPlan(plan, state);
    checkPlan(plan, state, {}, {});
}

void planEverything(const ClusterState& state) {
    for (const Result<Plan>& plan : {planRebalance(state, BalanceBy::Slots),
                                     planRebalance(state, BalanceBy::Memory), planRepair(state, {})}) {
        if (plan) {
            weighPlan(*plan, state);
        }
    }
}

} // namespace slotscope
