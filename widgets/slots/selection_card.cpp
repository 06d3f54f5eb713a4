#include "widgets/slots/selection_card.h"

#include "widgets/parts/controls.h"
#include "widgets/parts/status.h"

#include <QScopedValueRollback>

namespace slotscope {
namespace {

QString ownersText(const ClusterState& state, const SlotSet& slots) {
    std::vector<int> owners;
    for (const Shard& shard : state.shards) {
        if (!(state.primaryOf(shard).slots & slots).empty()) {
            owners.push_back(shard.number);
        }
    }
    return qs(owners.empty() ? "no shard"
              : owners.size() > 4
                  ? counted(std::ssize(owners), "shard")
                  : fmt::format("Shard{} {}", owners.size() > 1 ? "s" : "", fmt::join(owners, ", ")));
}

QString shareText(const SlotMetric& metric, const SlotSet& slots, const SlotSet& covered) {
    const Figure part = metric.sum(slots);
    const Figure whole = metric.sum(covered);
    return qs(metric.format(part) + (part && whole > 0 ? " · " + formatPercent(*part / *whole) : ""));
}

} // namespace

SelectionCard::SelectionCard(const QString& title, Selection& selection)
    : Card(title), m_selection(selection),
      m_field(makeField("slotRanges", "Slot ranges", "Drag on the map, or type 0-999, 3000")),
      m_problem(new Notice("rangeProblem")),
      m_facts(new FactList({"Slots", "Owned by", "Keys", "Memory", "Traffic"})) {
    body()->addLayout(column({m_field, m_problem, m_facts}, 10));
    connect(m_field, &QLineEdit::textEdited, this, &SelectionCard::readField);
    connect(&selection, &Selection::changed, this, &SelectionCard::writeField);
}

void SelectionCard::setState(const ClusterState& state) {
    const SlotSet& slots = m_selection.slots();
    const SlotSet& covered = state.topology->covered();
    m_facts->setValues(slots.empty() ? QStringList()
                                     : QStringList{qs(formatCount(slots.size())), ownersText(state, slots),
                                                   shareText(state.slots.keys, slots, covered),
                                                   shareText(state.slots.memory, slots, covered),
                                                   shareText(state.slots.traffic, slots, covered)});
}

void SelectionCard::readField() {
    const QScopedValueRollback typing(m_typing, true);
    const auto slots =
        m_field->text().trimmed().isEmpty() ? SlotSet() : SlotSet::parse(m_field->text().toStdString());
    m_problem->say(Token::Warning, slots ? QString() : qs(slots.error().message));
    // Text that cannot be read selects nothing, so that no plan takes the slots of an earlier keystroke.
    m_selection.setSlots(slots.value_or(SlotSet()));
}

void SelectionCard::writeField() {
    if (!m_typing) {
        m_field->setText(qs(m_selection.slots().toString()));
        m_problem->clear();
    }
}

} // namespace slotscope
