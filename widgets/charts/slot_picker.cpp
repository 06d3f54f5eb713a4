#include "widgets/charts/slot_picker.h"

#include "widgets/parts/text.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>

namespace slotscope {
namespace {

constexpr double kFewestCells = 8;

} // namespace

SlotPicker::SlotPicker(Selection& selection) : m_selection(selection) {
    setAccessibleDescription("Arrow keys pick a slot, Shift extends the selection, plus and minus zoom.");
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setCursor(Qt::CrossCursor);
}

void SlotPicker::zoomBy(double factor) {
    const QPointF caret = cellOf(m_caret).center();
    zoomAround(grid().contains(caret) && !m_selection.slots().empty() ? caret : grid().center(), factor);
}

void SlotPicker::zoomToFit() {
    setSight({0, 0, kMapSide, kMapSide});
}

void SlotPicker::goTo(Slot slot) {
    startAt(slot, false);
    reveal(slot);
}

void SlotPicker::zoomAround(QPointF point, double factor) {
    const double side = std::clamp<double>(sight().width() / factor, kFewestCells, kMapSide);
    const QPointF share((point.x() - grid().left()) / grid().width(),
                        (point.y() - grid().top()) / grid().height());
    setSight({sight().topLeft() + share * (sight().width() - side), QSizeF(side, side)});
}

void SlotPicker::startAt(Slot slot, bool adding) {
    m_kept = adding ? m_selection.slots() : SlotSet();
    m_anchor = slot;
    extendTo(slot);
}

void SlotPicker::extendTo(Slot slot) {
    m_caret = slot;
    m_selection.setSlots(m_kept | SlotSet(std::min(m_anchor, slot), std::max(m_anchor, slot)));
    update();
}

void SlotPicker::reveal(Slot slot) {
    if (!grid().contains(cellOf(slot).center())) {
        QRectF cells = sight();
        cells.moveCenter(QPoint(slot % kMapSide, slot / kMapSide));
        setSight(cells);
    }
}

void SlotPicker::paintEvent(QPaintEvent* event) {
    SlotMap::paintEvent(event);
    QPainter painter(this);
    painter.setClipRect(grid());
    if (m_hovered) {
        painter.setPen(colorOf(Token::OnAction));
        painter.drawRect(cellOf(*m_hovered).adjusted(-1, -1, 0, 0));
    }
    if (hasFocus()) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(colorOf(Token::Accent));
        painter.drawRoundedRect(grid().adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
    }
}

void SlotPicker::mousePressEvent(QMouseEvent* event) {
    m_grip = event->position();
    if (event->button() != Qt::LeftButton) {
        return;
    }
    if (event->modifiers().testFlag(Qt::ShiftModifier)) {
        extendTo(slotAt(m_grip));
    } else {
        startAt(slotAt(m_grip), event->modifiers().testFlag(Qt::ControlModifier));
    }
}

void SlotPicker::mouseMoveEvent(QMouseEvent* event) {
    const Slot slot = slotAt(event->position());
    if (event->buttons().testFlag(Qt::LeftButton)) {
        extendTo(slot);
    } else if (event->buttons() != Qt::NoButton) {
        const QPointF moved = std::exchange(m_grip, event->position()) - event->position();
        setSight(sight().translated(moved.x() / cellOf(0).width(), moved.y() / cellOf(0).height()));
    }
    if (std::exchange(m_hovered, slot) != slot && shownState()) {
        QToolTip::showText(event->globalPosition().toPoint(), plainTip(describeSlot(*shownState(), slot)),
                           this);
        update();
    }
}

void SlotPicker::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const Node* owner =
            shownState() ? shownState()->topology->ownerOf(slotAt(event->position())) : nullptr) {
        m_selection.setSlots(owner->slots);
    }
}

void SlotPicker::leaveEvent(QEvent*) {
    m_hovered.reset();
    update();
}

void SlotPicker::wheelEvent(QWheelEvent* event) {
    zoomAround(event->position(), std::exp2(event->angleDelta().y() / 360.0));
}

void SlotPicker::keyPressEvent(QKeyEvent* event) {
    static const std::map<int, int> steps{{Qt::Key_Left, -1},
                                          {Qt::Key_Right, 1},
                                          {Qt::Key_Up, -kMapSide},
                                          {Qt::Key_Down, kMapSide},
                                          {Qt::Key_PageUp, -8 * kMapSide},
                                          {Qt::Key_PageDown, 8 * kMapSide},
                                          {Qt::Key_Home, -kSlotCount},
                                          {Qt::Key_End, kSlotCount}};
    if (const auto step = steps.find(event->key()); step != steps.end()) {
        const Slot slot = std::clamp(m_caret + step->second, 0, kSlotCount - 1);
        if (event->modifiers().testFlag(Qt::ShiftModifier)) {
            extendTo(slot);
        } else {
            startAt(slot, false);
        }
        reveal(slot);
    } else if (event->key() == Qt::Key_Plus || event->key() == Qt::Key_Equal) {
        zoomBy(2);
    } else if (event->key() == Qt::Key_Minus) {
        zoomBy(0.5);
    } else if (event->key() == Qt::Key_0) {
        zoomToFit();
    } else if (event->key() == Qt::Key_Escape) {
        m_kept = {};
        m_selection.setSlots({});
    } else {
        SlotMap::keyPressEvent(event);
    }
}

} // namespace slotscope
