#pragma once

#include "widgets/parts/view.h"
#include "widgets/parts/view_context.h"

#include <QButtonGroup>

class QGridLayout;

namespace slotscope {

class ExhibitCard;
class GrowthQuestion;
class KeySlotCard;
class Label;

/// The tables behind the findings, by topic, whether or not anything is wrong.
class EvidenceView : public View {
public:
    explicit EvidenceView(ViewContext& context);
    bool complete() const override;

protected:
    void redraw() override;
    void resizeEvent(QResizeEvent*) override { arrange(); }

private:
    void arrange();

    ViewContext& m_context;
    QButtonGroup m_topics;
    Label* m_question;
    GrowthQuestion* m_growth;
    KeySlotCard* m_keys;
    QGridLayout* m_grid;
    std::vector<ExhibitCard*> m_cards;
    std::size_t m_filled = 0;
};

} // namespace slotscope
