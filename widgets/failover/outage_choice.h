#pragma once

#include "plan/plan.h"
#include "widgets/parts/card.h"

#include <QButtonGroup>

namespace slotscope {

/// What to do about a primary that is down. Nothing is chosen until the user chooses.
class OutageChoice : public Card {
    Q_OBJECT
public:
    OutageChoice();

    /// Otherwise why there is nothing to plan.
    Result<FailoverStep::Mode> mode() const;
    void reset();

Q_SIGNALS:
    void chosen();

private:
    QButtonGroup m_choices;
};

} // namespace slotscope
