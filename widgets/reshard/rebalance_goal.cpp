#include "widgets/reshard/rebalance_goal.h"

#include "plan/balance.h"
#include "plan/shard_shares.h"
#include "widgets/charts/slot_card.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/data_table.h"

namespace slotscope {
namespace {

constexpr std::array kLayers{SlotLayer::Owner, SlotLayer::Keys, SlotLayer::Memory, SlotLayer::Traffic};
constexpr std::array kMeanings{"Each shard gets the same number of slots, whatever they hold.",
                               "Each shard gets the same number of keys, whatever their size.",
                               "Each shard gets the same amount of data, within its memory limit.",
                               "Each shard gets the same traffic, so that none is busier than the rest."};

Cell deviationCell(Figure overMean) {
    if (!overMean) {
        return {qs(formatPercent(overMean))};
    }
    return {.text = (*overMean < 0 ? "−" : "+") + qs(formatPercent(std::abs(*overMean))),
            .ink = std::abs(*overMean) > kBalanceTolerance ? Token::Warning : Token::Muted};
}

} // namespace

RebalanceGoal::RebalanceGoal(ViewContext& context)
    : m_slots(new SlotCard("Slots", context, SlotLayer::Memory)),
      m_by(new Segmented("Rebalance by", {"By slots", "By keys", "By memory", "By load"})),
      m_meaning(paragraph({}, TextStyle::Muted)),
      m_shares(new DataTable("shares", "Each shard's share",
                             {{"Shard", 11},
                              {"Has", 13, TableColumn::Kind::Number},
                              {"To mean", 9, TableColumn::Kind::Number},
                              {"", 8}})),
      m_sharesCard(new Card("Shards now", {m_shares})) {
    m_by->setCurrent(static_cast<int>(BalanceBy::Memory));
    m_shares->setSelectionMode(DataTable::NoSelection);
    QWidget* side = boxed(column({new Card("Even the shards out", {m_by, m_meaning}), {m_sharesCard, 1}}));
    side->setFixedWidth(420);
    fill(this, row({{m_slots, 1}, side}));
    connect(m_by, &Segmented::chosen, this, &RebalanceGoal::invalidate);
    connect(m_by, &Segmented::chosen, this, &Goal::changed);
    connect(&context.selection, &Selection::changed, this, &RebalanceGoal::invalidate);
}

Result<PlanOrder> RebalanceGoal::order(const ClusterState& state) const {
    const auto by = static_cast<BalanceBy>(m_by->current());
    if (by == BalanceBy::Load && !state.slots.traffic.available()) {
        return badInput("Rebalancing by load needs each slot's traffic: measure that first.");
    }
    return PlanOrder{fmt::format("Rebalance by {}. The keys are measured first, which changes nothing.",
                                 kBalanceByNames[m_by->current()]),
                     PlanOrder::Needs::Survey,
                     [by](const ClusterState& surveyed) { return planRebalance(surveyed, by); },
                     kLayers[m_by->current()]};
}

bool RebalanceGoal::takeUp(const Finding& finding, const ClusterState& /*state*/) {
    const Remedy::Kind kind = finding.remedy.kind;
    if (kind != Remedy::Kind::RebalanceByKeys && kind != Remedy::Kind::RebalanceByMemory &&
        kind != Remedy::Kind::RebalanceByLoad) {
        return false;
    }
    m_by->setCurrent(static_cast<int>(kind == Remedy::Kind::RebalanceByKeys   ? BalanceBy::Keys
                                      : kind == Remedy::Kind::RebalanceByLoad ? BalanceBy::Load
                                                                              : BalanceBy::Memory));
    return true;
}

void RebalanceGoal::redraw() {
    const SlotLayer layer = kLayers[m_by->current()];
    m_slots->fixLayer(layer);
    m_slots->setState(observation().state);
    m_meaning->setText(kMeanings[m_by->current()]);
    const SlotMetric* metric = metricOf(state(), layer);
    const auto shares = shardShares(state(), static_cast<BalanceBy>(m_by->current()));
    std::vector<TableRow> rows;
    rows.reserve(shares.size());
    for (const ShardShare& share : shares) {
        rows.push_back({QString::number(share.shard),
                        share.shard,
                        {Cell::shard(share.shard),
                         {qs(metric != nullptr ? metric->format(share.amount) : formatCount(share.amount))},
                         deviationCell(share.overMean),
                         {.bar = share.ofLargest}}});
    }
    m_shares->setRows(std::move(rows));
    const Figure worst = shares.empty() ? std::nullopt : shares.front().overMean;
    m_sharesCard->setSubtitle(worst ? qs(fmt::format("the fullest has {:.2f}× the mean", 1 + *worst)) : "");
}

} // namespace slotscope
