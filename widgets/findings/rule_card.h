#pragma once

#include "series/observation.h"
#include "widgets/parts/card.h"
#include "widgets/parts/view_context.h"

class QPushButton;

namespace slotscope {

class StatusList;

/// The rules without a finding: how many passed, which could not be checked and why, and which are muted.
class RuleCard : public Card {
public:
    explicit RuleCard(ViewContext& context);
    void setDiagnosis(const Observation& seen);

private:
    ViewContext& m_context;
    QBoxLayout* m_lines;
    QPushButton* m_survey;
    QStringList m_listed;
};

} // namespace slotscope
