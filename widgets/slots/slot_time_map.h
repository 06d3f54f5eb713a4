#pragma once

#include "series/observation.h"
#include "series/slot_history.h"
#include "widgets/parts/view_context.h"

#include <QWidget>

namespace slotscope {

/// Slots down, time across, and heat by a figure or by its change.
class SlotTimeMap : public QWidget {
public:
    explicit SlotTimeMap(ViewContext& context);

    /// It works out the order's rows from its own height.
    void setData(const Observation& observation, const SlotHistory::Order& order);
    const SlotHistory& history() const { return m_history; }
    QPointF pointOf(Slot slot, TimePoint time) const;
    /// What the pointer or the keyboard's caret is on.
    QString readout() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent*) override { pointAt({}); }
    void focusOutEvent(QFocusEvent*) override { pointAt({}); }

private:
    void reduce();
    void pointAt(std::optional<QPointF> point);
    void selectPointed();
    /// Null in a gap, or without a pointer.
    const SlotHistory::Strip* pointedStrip() const;
    int pointedRow() const;
    QRectF area() const;
    double xOf(TimePoint time) const;
    TimePoint timeAt(double x) const;
    QRectF bandOf(SlotRange slots) const;
    QRgb colorAt(double place) const;
    std::vector<const Event*> marks() const;
    void paintHeat(QPainter& painter) const;
    void paintMarks(QPainter& painter) const;
    void paintAxes(QPainter& painter) const;
    void paintFooter(QPainter& painter) const;

    ViewContext& m_context;
    Observation m_seen;
    SlotHistory::Order m_wanted;
    SlotHistory::Order m_reduced;
    TimePoint m_reducedUpTo;
    TimePoint m_end;
    SlotHistory m_history;
    std::optional<QPointF> m_pointer;
};

} // namespace slotscope
