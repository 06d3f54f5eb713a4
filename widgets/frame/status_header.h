#pragma once

#include "widgets/parts/view_context.h"

#include <QElapsedTimer>
#include <QFrame>
#include <QTimer>

class QPushButton;

namespace slotscope {

class Badge;
class Label;

/// What holds for every view: which cluster, how it is, how old the data is, and the lock.
class StatusHeader : public QFrame {
public:
    explicit StatusHeader(ViewContext& context);
    void setState(const StatePtr& state, bool catchingUp);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void showAge();
    void showRate();
    void showLock();

    ViewContext& m_context;
    Badge* m_health;
    Label* m_age;
    Badge* m_past;
    QPushButton* m_return;
    QPushButton* m_rate;
    QPushButton* m_lock;
    StatePtr m_state;
    bool m_catchingUp = false;
    QElapsedTimer m_sinceUpdate;
    QTimer m_ageTimer;
};

} // namespace slotscope
