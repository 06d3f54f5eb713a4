#include "widgets/guide/method_card.h"

#include "widgets/parts/controls.h"
#include "widgets/parts/layout.h"
#include "widgets/parts/text.h"

#include <array>

namespace slotscope {
namespace {

constexpr std::array<Duration, 4> kStallBudgets{2ms, 5ms, 20ms, 50ms};

QStringList stallChoices() {
    QStringList choices;
    for (const Duration budget : kStallBudgets) {
        choices << QString("%1 ms").arg(budget / 1ms);
    }
    return choices;
}

} // namespace

MethodCard::MethodCard(ApplyOptions& options)
    : m_options(options), m_method(new Segmented("Method", {"Auto", "Classic", "Atomic"})),
      m_stall(new Segmented("Stall budget", stallChoices())) {
    setProperty("card", true);
    m_method->setToolTip("Auto moves atomically where both ends can, and otherwise key by key");
    m_stall->setToolTip("The longest that a classic move keeps a node from its clients at a time");
    m_stall->setCurrent(
        static_cast<int>(std::ranges::find(kStallBudgets, options.stallBudget) - kStallBudgets.begin()));
    fill(this, column({row({{new Label("Method", TextStyle::Caption), 1}, m_method}),
                       row({{new Label("Stall budget", TextStyle::Caption), 1}, m_stall})},
                      6))
        ->setContentsMargins(14, 10, 14, 10);
    connect(m_method, &Segmented::chosen, this, &MethodCard::read);
    connect(m_stall, &Segmented::chosen, this, &MethodCard::read);
}

void MethodCard::read() {
    m_options.method = static_cast<ApplyOptions::Method>(m_method->current());
    m_options.stallBudget = kStallBudgets[m_stall->current()];
    m_stall->setEnabled(m_options.method != ApplyOptions::Method::Atomic);
    Q_EMIT changed();
}

} // namespace slotscope
