#include "widgets/evidence/evidence_view.h"

#include "diagnose/topics.h"
#include "widgets/evidence/evidence_tools.h"
#include "widgets/parts/controls.h"

#include <QGridLayout>

namespace slotscope {

namespace {

constexpr int kLineParts = 12;

} // namespace

EvidenceView::EvidenceView(ViewContext& context)
    : m_context(context), m_question(new Label({}, TextStyle::Strong)), m_growth(new GrowthQuestion),
      m_keys(new KeySlotCard(context.navigation)), m_grid(new QGridLayout) {
    QBoxLayout* choices = row({}, 8);
    for (const Topic& topic : allTopics()) {
        QPushButton* button = makeButton("topic" + qs(topic.name), qs(topic.name), ButtonKind::Choice);
        button->setCheckable(true);
        button->setChecked(choices->count() == 0);
        button->setToolTip(qs(topic.question));
        m_topics.addButton(button, choices->count());
        choices->addWidget(button, 1);
    }
    m_question->setFixedHeight(32);
    m_question->setContentsMargins(2, 0, 0, 0);
    m_grid->setSpacing(kGap);
    for (int part = 0; part < kLineParts; ++part) {
        m_grid->setColumnStretch(part, 1);
    }
    fill(this,
         column({choices, row({{m_question, 1}, m_growth}), {scrolled(column({m_grid, m_keys, kSpring})), 1}},
                6),
         kPageMargin);
    connect(&m_topics, &QButtonGroup::idClicked, this, &EvidenceView::invalidate);
}

bool EvidenceView::complete() const {
    return state().slots.sample->shortfall.empty();
}

void EvidenceView::redraw() {
    const Topic& topic = allTopics()[m_topics.checkedId()];
    m_question->setText(qs(topic.question));
    std::vector<Exhibit> exhibits = topic.exhibits(observation());
    m_filled = exhibits.size();
    while (m_cards.size() < m_filled) {
        m_grid->addWidget(m_cards.emplace_back(new ExhibitCard(m_context.navigation)));
        m_cards.back()->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    }
    for (std::size_t index = 0; index < m_cards.size(); ++index) {
        m_cards[index]->setVisible(index < m_filled);
        if (index < m_filled) {
            m_cards[index]->setExhibit(std::move(exhibits[index]), state());
        }
    }
    m_keys->setVisible(topic.name == "Keys");
    m_keys->setState(observation().state);
    m_growth->setVisible(topic.name == "Memory");
    if (topic.name == "Memory") {
        m_growth->setState(observation().state);
    }
    arrange();
}

// Two tables share a line where both fit, and the lines share the height.
void EvidenceView::arrange() {
    const auto partsFor = [&](std::size_t index) {
        const int pixels = index < m_filled ? m_cards[index]->table().naturalWidth() + 50 : width();
        return pixels * kLineParts / std::max(1, width() - 2 * kPageMargin) + 1;
    };
    int lines = 0;
    const auto place = [&](ExhibitCard* card, int side, int span) {
        std::array<int, 4> at{};
        m_grid->getItemPosition(m_grid->indexOf(card), at.data(), &at[1], &at[2], &at[3]);
        if (at != std::array{lines, side, 1, span}) {
            m_grid->removeWidget(card);
            m_grid->addWidget(card, lines, side, 1, span);
        }
    };
    for (std::size_t index = 0; index < m_filled; ++index, ++lines) {
        const int spare = kLineParts - partsFor(index) - partsFor(index + 1);
        const int first = spare < 0 ? kLineParts : partsFor(index) + spare / 2;
        place(m_cards[index], 0, first);
        if (first < kLineParts) {
            place(m_cards[++index], first, kLineParts - first);
        }
    }
    constexpr int kAroundCards = 115;
    constexpr int kAroundRows = 108;
    const int room = height() - kAroundCards - (m_keys->isHidden() ? 0 : 130);
    for (std::size_t index = 0; index < m_filled; ++index) {
        m_cards[index]->table().fitRows(std::max(4, (room / lines - kAroundRows) / 27));
    }
}

} // namespace slotscope
