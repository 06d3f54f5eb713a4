#pragma once

#include "series/timeline.h"

#include <QWidget>

namespace slotscope {

/// How far back sparklines reach.
inline constexpr Duration kTrendSpan = 2min;

void paintSparkline(QPainter& painter, const QRectF& room, const std::vector<Sample>& samples, QColor color);

class Sparkline : public QWidget {
public:
    void setSamples(std::vector<Sample> samples);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<Sample> m_samples;
};

} // namespace slotscope
