#include "monitor/survey_order.h"

#include "monitor/slot_sweep.h"

namespace slotscope {
namespace {

constexpr std::int64_t kKeysPerCluster = 1'500'000;
constexpr std::int64_t kCrowdedSlotKeys = 10'000;
constexpr int kSmallSlice = 100;
constexpr std::int64_t kAgesPerNode = 4000;

/// The few slots that weigh most, if they weigh at least twice the mean.
void addSuspects(std::vector<Slot>& suspects, const SlotMetric& metric, const SlotSet& slots) {
    constexpr std::size_t mostEach = 6;
    const Figure total = metric.sum(slots);
    if (!total) {
        return;
    }
    std::vector<Slot> heavy = slots.list();
    std::erase_if(heavy, [&, bar = 2 * *total / slots.size()](Slot slot) { return metric.at(slot) <= bar; });
    std::ranges::sort(heavy, std::greater(), [&](Slot slot) { return metric.at(slot); });
    heavy.resize(std::min(heavy.size(), mostEach));
    std::erase_if(heavy, [&](Slot slot) { return std::ranges::count(suspects, slot) > 0; });
    suspects.insert(suspects.end(), heavy.begin(), heavy.end());
}

} // namespace

WalkOrder surveyOrder(const ClusterState& state, const Node& primary, const SlotSet& slots,
                      const SurveyPace& pace) {
    WalkOrder order = WalkOrder::of(state, primary, slots);
    const auto shards = std::ssize(state.shards);
    const auto keys = static_cast<std::int64_t>(state.slots.keys.sum(slots).value_or(0));
    const bool whole = !pace.bounded && keys <= SurveyPace::kKeysPerNode;
    order.keyBudget = whole ? pace.keyBudget : std::min(pace.keyBudget, kKeysPerCluster / shards);
    order.keysPerSlice = pace.keysPerSlice;
    order.mostPerSlot = pace.hurried ? kCrowdedSlotKeys : order.mostPerSlot;
    // One thread reads every node's replies, and an open app should leave it mostly idle.
    const bool background = pace.timeShare <= SurveyPace::background().timeShare;
    order.timeShare = pace.timeShare * (background ? std::min(1.0, 4 / static_cast<double>(shards)) : 1);
    if (isNearlyFull(*order.info)) {
        order.keysPerSlice = kSmallSlice;
        order.mostListed = kSmallSlice;
    }
    if (!pace.diagnostic) {
        return order;
    }

    const SlotData& data = state.slots;
    for (const SlotMetric* metric :
         {data.memory.estimated() ? &data.keys : &data.memory, &data.keys, &data.traffic}) {
        addSuspects(order.suspects, *metric, slots);
    }
    if (const auto& slowLog = state.statusOf(primary.id).slowLog) {
        for (const SlowCommand& slow : *slowLog) {
            if (!slow.key.empty() && slots.contains(keySlot(slow.key)) &&
                std::ranges::count(order.soughtKeys, slow.key) == 0) {
                order.soughtKeys.push_back(slow.key);
            }
        }
    }
    // Under an LFU policy a key has a counter in place of its idle time.
    if (!order.info->field("maxmemory_policy").ends_with("lfu")) {
        order.ageEvery = std::max<std::int64_t>(1, std::min(keys, order.keyBudget) / kAgesPerNode);
    }
    return order;
}

} // namespace slotscope
