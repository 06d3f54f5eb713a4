#include "widgets/guide/preview_page.h"

#include "plan/plan_members.h"
#include "widgets/guide/method_card.h"
#include "widgets/guide/plan_scene.h"
#include "widgets/guide/step_list.h"
#include "widgets/parts/card.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/data_table.h"
#include "widgets/parts/status.h"
#include "widgets/theme/icons.h"

namespace slotscope {
namespace {

constexpr int kRowsInSight = 4;
constexpr int kReplicasColumn = 1;
constexpr int kTrafficColumn = 5;

DataTable* loadTable(const QString& objectName, const QString& purpose) {
    constexpr auto kNumber = TableColumn::Kind::Number;
    auto* table = new DataTable(objectName, purpose,
                                {{"Shard", 16},
                                 {"Replicas", 12, kNumber},
                                 {"Slots", 16, kNumber},
                                 {"Keys", 9, kNumber},
                                 {"Memory", 14, kNumber},
                                 {"Traffic", 14, kNumber},
                                 {"", 6}});
    table->setSelectionMode(DataTable::NoSelection);
    table->setRowHeight(28);
    return table;
}

Figure amountOf(const ShardLoad& load, SlotLayer layer) {
    return std::array{Figure(load.slots), load.keys, load.memory, load.traffic}[static_cast<int>(layer)];
}

Cell countCell(int count, int before) {
    Cell cell = Cell::number(count, formatCount);
    cell.aside =
        count == before ? "" : (count > before ? "+" : "−") + qs(formatCount(std::abs(count - before)));
    return cell;
}

TableRow loadRow(const ShardChange& change, bool after, const SlotMetric& traffic) {
    if (after ? change.removed : change.added) {
        return {QString::number(change.shard),
                change.shard,
                {Cell::shard(change.shard),
                 {.text = after ? "removed" : "to come", .ink = after ? Token::Warning : Token::Muted},
                 {},
                 {},
                 {},
                 {}}};
    }
    const ShardLoad& load = after ? change.after : change.before;
    TableRow line{QString::number(change.shard),
                  change.shard,
                  {Cell::shard(change.shard),
                   countCell(load.replicas, change.before.replicas),
                   countCell(load.slots, change.before.slots),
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

PreviewPage::PreviewPage(ApplyOptions& options)
    : m_slots(new StatTile("Slots to move")), m_bytes(new StatTile("Data")), m_time(new StatTile("Time")),
      m_open(new StatTile("Longest open")),
      m_costs(boxed(row({{m_slots, 1}, {m_bytes, 1}, {m_time, 1}, {m_open, 1}}))), m_notes(new StatusList),
      m_layers(new Segmented("Compare by", {"Owner", "Keys", "Memory", "Traffic"})),
      m_beforeScene(new PlanScene), m_before(loadTable("before", "Shards before")),
      m_afterScene(new PlanScene), m_after(loadTable("after", "Shards after")) {
    auto* method = new MethodCard(options);
    m_costs->layout()->addWidget(method);
    auto* before = new Card("Before", {{m_beforeScene, 1}, m_before});
    auto* after = new Card("After", {{m_afterScene, 1}, m_after});
    after->addTool(m_layers);
    m_layers->setFixedHeight(24);
    fill(this, column({m_costs, m_notes, {row({{before, 1}, {after, 1}}), 1}}));
    connect(method, &MethodCard::changed, this, &PreviewPage::optionsChanged);
    connect(m_layers, &Segmented::chosen, this, &PreviewPage::showShards);
}

void PreviewPage::setPlan(const Plan& plan, const Preview& preview, const StatePtr& before) {
    m_preview = preview;
    m_state = before;
    if (std::ssize(m_preview.shards) > kRowsInSight) {
        std::ranges::stable_sort(m_preview.shards, std::greater(), [](const ShardChange& change) {
            return std::pair(change.changed, std::abs(change.after.slots - change.before.slots));
        });
    }
    m_notes->clear();
    for (const std::string& note : preview.notes) {
        m_notes->add(toneIcon(Token::Accent), qs(note));
    }
    // Without slots to move there are no figures to show, so the steps say what it does.
    if (preview.moving.empty()) {
        listSteps(*m_notes, plan, iconOf("arrow-right-circle-fill", Token::Accent));
    }
    const auto lines =
        static_cast<int>(preview.notes.size() + (preview.moving.empty() ? plan.steps.size() : 0));
    m_notes->setVisible(lines > 0);
    // There may be one for each of hundreds of shards, so beyond a few they scroll.
    const int longest = std::min(lines, window()->height() >= 900 ? 7 : 3) * 28 - 6;
    m_notes->setFixedHeight(lines == 1 ? 34 : lines == 2 || !preview.moving.empty() ? 66 : longest);
    const bool regroups = !membersChangedBy(plan).empty();
    for (DataTable* table : {m_before, m_after}) {
        table->setColumnShown(kReplicasColumn, regroups);
        table->setColumnShown(kTrafficColumn, !regroups);
    }
    m_layers->setVisible(!preview.moving.empty());
    m_beforeScene->setPlan(plan, preview);
    m_afterScene->setPlan(plan, preview);
    showCosts();
    showShards();
}

void PreviewPage::setLayer(SlotLayer layer) {
    m_layers->setCurrent(static_cast<int>(layer));
}

void PreviewPage::showCosts() {
    const Preview& preview = m_preview;
    m_costs->setVisible(!preview.moving.empty());
    m_slots->setFigure(qs(formatCount(preview.moving.size())), qs(preview.moving.brief()));
    m_bytes->setFigure(estimate(preview.bytes.has_value(), formatBytes(preview.bytes)),
                       preview.keys ? qs("in " + formatCount(preview.keys) + " keys")
                                    : "keys not counted yet");
    m_time->setFigure(estimate(preview.duration.has_value(), formatDuration(preview.duration)),
                      "while serving clients");
    const bool opensNone = preview.duration && !preview.longestOpen;
    m_open->setFigure(
        opensNone ? "Never" : estimate(preview.longestOpen.has_value(), formatDuration(preview.longestOpen)),
        opensNone ? "slots move atomically" : "for any one slot");
}

void PreviewPage::showShards() {
    const auto layer = static_cast<SlotLayer>(m_layers->current());
    m_beforeScene->setLayer(layer);
    m_beforeScene->setState(m_state);
    m_afterScene->setLayer(layer);
    m_afterScene->showForeseen(m_preview.after);

    double largest = 0;
    for (const ShardChange& change : m_preview.shards) {
        largest = std::max(
            {largest, amountOf(change.before, layer).value_or(0), amountOf(change.after, layer).value_or(0)});
    }
    for (DataTable* table : {m_before, m_after}) {
        std::vector<TableRow> rows;
        rows.reserve(m_preview.shards.size());
        for (const ShardChange& change : m_preview.shards) {
            const Figure amount = amountOf(table == m_after ? change.after : change.before, layer);
            rows.push_back(loadRow(change, table == m_after, m_state->slots.traffic));
            rows.back().cells.push_back(
                {.bar = amount && largest > 0 ? Figure(*amount / largest) : Figure(),
                 .tip = QString("Its %1, against the largest shard's")
                            .arg(std::array{"slots", "keys", "memory", "traffic"}[static_cast<int>(layer)])});
        }
        table->setRows(std::move(rows));
        table->setFixedHeight(table->heightFor(std::min(table->contents().total(), kRowsInSight)));
    }
}

} // namespace slotscope
