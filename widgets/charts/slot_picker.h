#pragma once

#include "widgets/charts/slot_map.h"
#include "widgets/parts/view_context.h"

namespace slotscope {

/// A slot map on which the mouse and the keyboard select and zoom.
class SlotPicker : public SlotMap {
    Q_OBJECT
public:
    explicit SlotPicker(Selection& selection);

    /// Around the slot last picked.
    void zoomBy(double factor);
    void zoomToFit();
    /// Selects just this slot, and brings it into sight.
    void goTo(Slot slot);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void zoomAround(QPointF point, double factor);
    void startAt(Slot slot, bool adding);
    void extendTo(Slot slot);
    void reveal(Slot slot);

    Selection& m_selection;
    SlotSet m_kept; ///< what was selected before the range now being drawn
    Slot m_anchor = 0;
    Slot m_caret = 0;
    std::optional<Slot> m_hovered;
    QPointF m_grip;
};

} // namespace slotscope
