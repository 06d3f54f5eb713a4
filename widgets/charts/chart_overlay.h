#pragma once

#include "widgets/charts/time_chart.h"

namespace slotscope {

/// All of a chart that follows the cursor. It lies over the plot, so that pointing never replots.
class ChartOverlay : public QWidget {
public:
    /// Around the plot's area.
    static constexpr QMargins kMargins{54, 28, 4, 20};

    ChartOverlay(QString title, ChartUnit unit, TimeCursor& cursor, QWidget* chart);

    /// `top` is the value at the upper edge of the plot.
    void setData(ChartData data, double top, bool zoomed);
    QString readout() const;
    const QString& title() const { return m_title; }
    bool zoomed() const { return m_zoomed; }
    ChartUnit unit() const { return m_unit; }
    const ChartData& data() const { return m_data; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent*) override { m_cursor.setZoom({}); }
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent*) override { m_cursor.setTime({}); }
    void focusOutEvent(QFocusEvent*) override { m_cursor.setTime({}); }

private:
    struct Entry {
        int shard = 0;
        QString name;
        QString value;
    };

    std::vector<Entry> entries() const;
    QRect area() const { return rect().marginsRemoved(kMargins); }
    double xOf(TimePoint time) const;
    TimePoint timeAt(double x) const;
    /// To `length` around `middle`, or as near to that as what shows allows.
    void zoomTo(TimePoint middle, Duration length);
    void paintDrag(QPainter& painter) const;
    void paintLegend(QPainter& painter) const;
    void paintEvents(QPainter& painter) const;
    void paintCursor(QPainter& painter, TimePoint time) const;

    QString m_title;
    ChartUnit m_unit;
    TimeCursor& m_cursor;
    ChartData m_data;
    double m_top = 1;
    bool m_zoomed = false;
    std::optional<TimePoint> m_dragStart;
};

} // namespace slotscope
