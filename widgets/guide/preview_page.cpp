#include "widgets/guide/preview_page.h"

#include "widgets/guide/plan_scene.h"
#include "widgets/parts/card.h"
#include "widgets/parts/data_table.h"
#include "widgets/parts/status.h"
#include "widgets/theme/icons.h"

namespace slotscope {
namespace {

DataTable* loadTable(const QString& objectName, const QString& purpose) {
    constexpr auto kNumber = TableColumn::Kind::Number;
    auto* table = new DataTable(objectName, purpose,
                                {{"Shard", 10},
                                 {"Slots", 12, kNumber},
                                 {"Keys", 7, kNumber},
                                 {"Memory", 10, kNumber},
                                 {"Traffic", 11, kNumber}});
    table->setSelectionMode(DataTable::NoSelection);
    table->setRowHeight(28);
    return table;
}

TableRow loadRow(const ShardChange& change, bool after, const SlotMetric& traffic) {
    const ShardLoad& load = after ? change.after : change.before;
    const int gained = load.slots - change.before.slots;
    Cell slots = Cell::number(load.slots, formatCount);
    slots.aside = gained == 0 ? "" : (gained > 0 ? "+" : "−") + qs(formatCount(std::abs(gained)));
    TableRow line{QString::number(change.shard),
                  change.shard,
                  {Cell::shard(change.shard),
                   slots,
                   Cell::number(load.keys, formatCompact),
                   {estimate(load.memory && load.memory != change.before.memory, formatBytes(load.memory))},
                   {qs(traffic.format(load.traffic))}}};
    line.cells.front().tip = qs("Primary: " + load.primary.name());
    for (Cell& cell : line.cells) {
        cell.ink = change.changed ? Token::Text : Token::Muted;
    }
    return line;
}

} // namespace

PreviewPage::PreviewPage()
    : m_slots(new StatTile("Slots to move")), m_keys(new StatTile("Keys to move")),
      m_bytes(new StatTile("Data")), m_time(new StatTile("Time")),
      m_costs(boxed(row({{m_slots, 1}, {m_keys, 1}, {m_bytes, 1}, {m_time, 1}}))), m_notes(new StatusList),
      m_beforeScene(new PlanScene), m_before(loadTable("before", "Shards before")),
      m_afterScene(new PlanScene), m_after(loadTable("after", "Shards after")) {
    fill(this, column({m_costs,
                       m_notes,
                       {row({{new Card("Before", {{m_beforeScene, 1}, m_before}), 1},
                             {new Card("After", {{m_afterScene, 1}, m_after}), 1}}),
                        1}}));
}

void PreviewPage::setPlan(const Plan& plan, const Preview& preview, const StatePtr& before) {
    m_costs->setVisible(!preview.moving.empty());
    m_slots->setFigure(qs(formatCount(preview.moving.size())), qs(preview.moving.brief()));
    m_keys->setFigure(qs(formatCount(preview.keys)), preview.keys ? "at the last count" : "not counted yet");
    m_bytes->setFigure(estimate(preview.bytes.has_value(), formatBytes(preview.bytes)),
                       "to send between shards");
    m_time->setFigure(estimate(preview.duration.has_value(), formatDuration(preview.duration)),
                      "while the cluster keeps serving");
    m_notes->clear();
    for (const std::string& note : preview.notes) {
        m_notes->add(toneIcon(Token::Accent), qs(note));
    }
    m_notes->setVisible(!preview.notes.empty());
    // There may be one for each of hundreds of shards, so beyond a few they scroll.
    m_notes->setFixedHeight(preview.notes.size() > 1 ? 66 : 34);
    m_beforeScene->setPlan(plan, preview);
    m_beforeScene->setState(before);
    m_afterScene->setPlan(plan, preview);
    m_afterScene->showForeseen(preview.after);

    std::vector<ShardChange> changes = preview.shards;
    std::ranges::stable_partition(changes, &ShardChange::changed);
    for (DataTable* table : {m_before, m_after}) {
        std::vector<TableRow> rows;
        rows.reserve(changes.size());
        for (const ShardChange& change : changes) {
            rows.push_back(loadRow(change, table == m_after, before->slots.traffic));
        }
        table->setRows(std::move(rows));
        table->setFixedHeight(table->heightFor(std::min(table->contents().rowCount(), 4)));
    }
}

} // namespace slotscope
