#pragma once

#include "widgets/charts/time_chart.h"
#include "widgets/history/rewind.h"

namespace slotscope {

/// Throughput, memory and events over a recorded range, with a mark that moves from moment to moment.
class Scrubber : public QWidget {
    Q_OBJECT
public:
    Scrubber();

    void setReading(Rewind::Reading reading);
    /// None for the present.
    void setPosition(std::optional<TimePoint> time);
    /// To the first moment that shows what happened at `time`.
    void goToEvent(TimePoint time);

    /// What was marked with Shift, or else all that shows.
    TimeRange range() const;
    bool marked() const { return m_anchor && m_position && m_anchor != m_position; }
    bool dragging() const { return m_dragging; }
    double xOf(TimePoint time) const;
    /// The words under the chart.
    QString readout() const;

Q_SIGNALS:
    void scrubbed(TimePoint time);
    void presentWanted();

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Lane {
        QString title;
        ChartUnit unit = ChartUnit::PerSecond;
        Metric metric = Metric::Ops;
        std::vector<Sample> samples;
    };

    const std::vector<TimePoint>& moments() const { return m_reading.overview.moments; }
    QRectF area() const;
    TimePoint timeAt(double x) const;
    TimePoint nearestMoment(TimePoint time) const;
    TimePoint momentShowing(TimePoint event) const;
    std::optional<TimePoint> destinationOf(const QKeyEvent& key) const;
    void goTo(TimePoint moment);

    void paintLane(QPainter& painter, const Lane& lane, const QRectF& box, const QColor& color) const;
    void paintGaps(QPainter& painter) const;
    void paintAxis(QPainter& painter) const;
    void paintEvents(QPainter& painter) const;
    void paintPosition(QPainter& painter) const;

    Rewind::Reading m_reading;
    std::array<Lane, 2> m_lanes{Lane{"Throughput", ChartUnit::PerSecond, Metric::Ops},
                                Lane{"Memory", ChartUnit::Bytes, Metric::Memory}};
    std::vector<TimeRange> m_unrecorded;
    std::optional<TimePoint> m_position;
    std::optional<TimePoint> m_anchor;
    std::optional<double> m_pointer;
    bool m_dragging = false;
};

} // namespace slotscope
