#pragma once

#include "widgets/charts/slot_picture.h"

#include <QWidget>

namespace slotscope {

/// The 16,384 slots as a grid, to look at. SlotPicker adds selecting and zooming.
class SlotMap : public QWidget {
    Q_OBJECT
public:
    SlotMap();

    void setState(const StatePtr& state, SlotLayer layer = SlotLayer::Owner);
    /// With other owners than the state has heard of yet.
    void setState(const StatePtr& state, SlotLayer layer, std::vector<int> shards);
    /// Outlines these slots and dims the others.
    void setHighlight(const SlotSet& slots);

    const StatePtr& shownState() const { return m_state; }
    SlotLayer layer() const { return m_layer; }
    const SlotPicture& picture() const { return m_picture; }
    QRectF cellOf(Slot slot) const;
    /// The nearest, for a point outside the grid.
    Slot slotAt(QPointF point) const;

    /// The whole rows that are in sight.
    SlotRange slotsInSight() const;

Q_SIGNALS:
    void sightChanged();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

    /// In place of a layer of the state's own. A change of theme undoes it.
    void setPicture(const StatePtr& state, SlotPicture picture);
    QRectF grid() const;
    /// The cells that are in sight.
    const QRectF& sight() const { return m_sight; }
    void setSight(QRectF cells);

private:
    QTransform cellsToPixels() const;
    void paintLines(QPainter& painter, const QList<QLineF>& lines, const QColor& color) const;
    void paintCells(QPainter& painter) const;
    void paintMarks(QPainter& painter) const;
    void paintNames(QPainter& painter) const;
    void paintRuler(QPainter& painter) const;

    StatePtr m_state;
    SlotLayer m_layer = SlotLayer::Owner;
    SlotPicture m_picture;
    SlotSet m_highlight;
    QList<QLineF> m_outline;
    QRectF m_sight{0, 0, kMapSide, kMapSide};
};

} // namespace slotscope
