#pragma once

#include "widgets/parts/view.h"
#include "widgets/parts/view_context.h"

#include <QTimer>

class QLabel;
class QPushButton;

namespace slotscope {

class Badge;
class Card;
class DataTable;
class FactList;
class Notice;

/// Running, unfinished and past plans, and one of them step by step.
class OperationsView : public View {
    Q_OBJECT
public:
    explicit OperationsView(ViewContext& context);

protected:
    void redraw() override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    const JournalRun* detailed() const;
    void offerWayBack();
    void showRun(const JournalRun& run);

    ViewContext& m_context;
    QTimer m_reread;
    DataTable* m_runs;
    Card* m_runsCard;
    Badge* m_state;
    QPushButton* m_finish;
    QPushButton* m_wayBack;
    Notice* m_problem;
    QLabel* m_message;
    FactList* m_facts;
    Card* m_summary;
    DataTable* m_steps;
    QWidget* m_detail;
};

} // namespace slotscope
