#pragma once

#include "series/observation.h"
#include "widgets/parts/view_context.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace slotscope {

class Badge;
class CommandBox;
class ExhibitCard;
class Label;
class TimeChart;

/// One finding in full: why it matters, what to do, and its evidence.
class FindingPage : public QWidget {
public:
    explicit FindingPage(ViewContext& context);
    void setFinding(const Finding& finding, const Observation& seen);

private:
    void mend();

    ViewContext& m_context;
    Finding m_finding;
    Badge* m_rank;
    Label* m_code;
    QPushButton* m_mute;
    QLabel* m_title;
    QLabel* m_why;
    QLabel* m_advice;
    QPushButton* m_mend;
    CommandBox* m_command;
    ExhibitCard* m_evidence;
    TimeChart* m_throughput;
    TimeChart* m_memory;
};

} // namespace slotscope
