#pragma once

#include "widgets/charts/chart_data.h"
#include "widgets/parts/view_context.h"

#include <QWidget>

class QCustomPlot;

namespace slotscope {

class ChartOverlay;

enum class ChartUnit { PerSecond, Bytes, Seconds };

std::string formatIn(ChartUnit unit, Figure value);

/// Series over time, with a title, a legend that reads out the values at the shared cursor, and event marks.
class TimeChart : public QWidget {
    Q_OBJECT
public:
    TimeChart(const QString& title, ChartUnit unit, TimeCursor& cursor);

    void setData(ChartData data);
    /// The legend's words.
    QString readout() const;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void draw();
    void restyle();

    TimeCursor& m_cursor;
    ChartData m_whole;
    QCustomPlot* m_plot;
    ChartOverlay* m_overlay;
};

/// A choice of how far back all charts reach.
QWidget* makeSpanChooser(TimeCursor& cursor);

} // namespace slotscope
