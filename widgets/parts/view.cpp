#include "widgets/parts/view.h"

#include <QEvent>

namespace slotscope {

void View::present(const Observation& observation) {
    m_observation = observation;
    invalidate();
}

void View::invalidate() {
    m_stale = !hasState() || !isVisible() || window()->isMinimized();
    if (!m_stale) {
        redraw();
    }
}

void View::showEvent(QShowEvent*) {
    if (m_stale) {
        invalidate();
    }
}

void View::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) {
        // Not now: Qt is walking the widgets, and a redraw may add and remove some.
        QMetaObject::invokeMethod(this, &View::invalidate, Qt::QueuedConnection);
    }
    QWidget::changeEvent(event);
}

} // namespace slotscope
