#include "widgets/findings/findings_view.h"

#include "diagnose/diagnose.h"
#include "widgets/findings/finding_page.h"
#include "widgets/findings/finding_tile.h"
#include "widgets/findings/rule_card.h"
#include "widgets/theme/icons.h"

#include <QKeyEvent>

namespace slotscope {

FindingsView::FindingsView(ViewContext& context)
    : m_summary(new Label({}, TextStyle::Strong)), m_list(column({}, 6)), m_rules(new RuleCard(context)),
      m_page(new FindingPage(context)), m_pageArea(scrolled(column({m_page}))),
      m_verdictIcon(new IconLabel({}, 40)), m_verdict(new Label({}, TextStyle::Title)),
      m_verdictDetail(paragraph({}, TextStyle::Muted)), m_empty(makeEmptyPage(context.navigation)) {
    m_summary->setObjectName("findingSummary");
    m_summary->setContentsMargins(2, 0, 0, 0);
    QWidget* side = boxed(column({m_summary, {scrolled(column({m_list, m_rules, kSpring}, 6)), 1}}, 8));
    side->setFixedWidth(330);
    m_pageArea->hide();
    fill(this, row({side, {m_pageArea, 1}, {m_empty, 1}}), kPageMargin);
    connect(&context.measuring, &Measuring::changed, this, &FindingsView::invalidate);
}

QWidget* FindingsView::makeEmptyPage(Navigation& navigation) {
    auto* page = new QFrame;
    page->setProperty("card", true);
    m_verdict->setObjectName("verdict");
    m_verdict->setAlignment(Qt::AlignCenter);
    m_verdictDetail->setAlignment(Qt::AlignCenter);
    QPushButton* browse = makeButton("browseEvidence", "Browse the evidence");
    connect(browse, &QPushButton::clicked, this, [&navigation] { Q_EMIT navigation.viewWanted("evidence"); });
    fill(page,
         column({kSpring, row({kSpring, m_verdictIcon, kSpring}), m_verdict, m_verdictDetail,
                 row({kSpring, browse, kSpring}), kSpring}),
         40);
    return page;
}

bool FindingsView::complete() const {
    // A finding that must last before it is listed may be on its way.
    return state().slots.sample->shortfall.empty() &&
           std::ranges::all_of(diagnose(state(), observation().timeline).findings, [&](const Finding& found) {
               return observation().diagnosis->find(found.code) != nullptr;
           });
}

void FindingsView::pick(const std::string& code) {
    m_picked = code;
    invalidate();
}

void FindingsView::keyPressEvent(QKeyEvent* event) {
    const std::vector<Finding>& findings = observation().diagnosis->findings;
    const int step = event->key() == Qt::Key_Down ? 1 : event->key() == Qt::Key_Up ? -1 : 0;
    if (step == 0 || findings.empty()) {
        View::keyPressEvent(event);
        return;
    }
    const auto current = std::ranges::find(findings, m_picked, &Finding::code) - findings.begin();
    const auto next = std::clamp<std::ptrdiff_t>(current + step, 0, std::ssize(findings) - 1);
    pick(findings[next].code);
    m_tiles[next]->setFocus();
}

void FindingsView::redraw() {
    const Diagnosis& diagnosis = *observation().diagnosis;
    const std::vector<Finding>& findings = diagnosis.findings;
    const Finding* picked = diagnosis.find(m_picked);
    if (picked == nullptr && !findings.empty()) {
        picked = &findings.front();
        m_picked = picked->code;
    }
    while (m_tiles.size() < findings.size()) {
        FindingTile* tile = m_tiles.emplace_back(new FindingTile(FindingTile::Shape::Block));
        m_list->addWidget(tile);
        m_oneOf.addButton(tile);
        connect(tile, &QPushButton::toggled, this, [this, tile](bool on) {
            if (const std::string code = tile->objectName().toStdString(); on && code != m_picked) {
                pick(code);
            }
        });
    }
    for (std::size_t index = 0; index < m_tiles.size(); ++index) {
        m_tiles[index]->setVisible(index < findings.size());
        if (index < findings.size()) {
            m_tiles[index]->setFinding(findings[index], state().time);
            m_tiles[index]->setChecked(&findings[index] == picked);
        }
    }
    m_summary->setText(qs(diagnosis.summary()));
    m_rules->setDiagnosis(observation());
    m_empty->setVisible(picked == nullptr);
    m_pageArea->setVisible(picked != nullptr);
    if (picked != nullptr) {
        m_page->setFinding(*picked, observation());
        return;
    }
    const bool allChecked = diagnosis.unchecked.empty();
    m_verdictIcon->setIcon(toneIcon(allChecked ? Token::Good : Token::Muted));
    m_verdict->setText(allChecked ? "Nothing is wrong" : "Nothing found so far");
    m_verdictDetail->setText(
        qs(allChecked ? fmt::format("All {} rules have passed.", allRules().size())
                      : fmt::format("{} of the {} rules could not be checked. The list says why.",
                                    diagnosis.unchecked.size(), allRules().size())));
}

} // namespace slotscope
