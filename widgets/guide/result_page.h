#pragma once

#include "operate/operation.h"

#include <QWidget>

class QLabel;

namespace slotscope {

class IconLabel;
class Label;
class PlanScene;
class StatusList;

/// How a plan ended, and what was verified.
class ResultPage : public QWidget {
public:
    ResultPage();

    void showOutcome(const Outcome& outcome);
    PlanScene& scene() { return *m_scene; }

private:
    PlanScene* m_scene;
    IconLabel* m_icon;
    Label* m_headline;
    QLabel* m_message;
    StatusList* m_evidence;
};

} // namespace slotscope
