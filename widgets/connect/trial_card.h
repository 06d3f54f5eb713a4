#pragma once

#include "link/connection_report.h"
#include "widgets/parts/card.h"

class QCheckBox;
class QPushButton;

namespace slotscope {

class StatusList;

/// The test of a connection: each step, why one failed, and the grants that are missing.
class TrialCard : public Card {
    Q_OBJECT
public:
    TrialCard();

    void showIdle();
    void showWaiting();
    void showReport(const ConnectionReport& report);

Q_SIGNALS:
    void requested(bool withPlans);

private:
    void addMissing(const std::vector<ConnectionReport::MissingPermission>& missing);

    StatusList* m_steps;
    QLabel* m_verdict;
    QCheckBox* m_withPlans;
    QPushButton* m_test;
};

} // namespace slotscope
