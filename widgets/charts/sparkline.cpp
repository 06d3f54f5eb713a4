#include "widgets/charts/sparkline.h"

#include "widgets/theme/theme.h"

#include <QPainter>

#include <cmath>

namespace slotscope {

void paintSparkline(QPainter& painter, const QRectF& room, const std::vector<Sample>& samples, QColor color) {
    double low = NAN;
    double high = NAN;
    for (const Sample& sample : samples) {
        low = std::fmin(low, sample.high);
        high = std::fmax(high, sample.high);
    }
    if (std::isnan(high)) {
        return;
    }
    // A steady figure should look steady, not have its noise fill the height.
    const double range = std::max({(high - low) * 1.1, high * 0.2, 1e-9});
    const double floor = std::max(0.0, (low + high - range) / 2);

    std::vector<QPolygonF> runs(1);
    for (const Sample& sample : samples) {
        if (sample.gap()) {
            runs.emplace_back();
            continue;
        }
        const double age = toSeconds(samples.back().time - sample.time) / toSeconds(kTrendSpan);
        runs.back() << QPointF(room.right() - age * room.width(),
                               room.bottom() - (sample.high - floor) / range * room.height());
    }
    const QPen pen(color, 0);
    QLinearGradient wash(room.topLeft(), room.bottomLeft());
    color.setAlpha(70);
    wash.setColorAt(0, color);
    color.setAlpha(0);
    wash.setColorAt(1, color);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(wash);
    for (const QPolygonF& run : runs) {
        if (run.size() > 1) {
            painter.setPen(Qt::NoPen);
            painter.drawPolygon(QPolygonF(run) << QPointF(run.last().x(), room.bottom())
                                               << QPointF(run.first().x(), room.bottom()));
            painter.setPen(pen);
            painter.drawPolyline(run);
        }
    }
}

void Sparkline::setSamples(std::vector<Sample> samples) {
    m_samples = std::move(samples);
    update();
}

void Sparkline::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    paintSparkline(painter, rect().adjusted(std::max(0, width() - 130), 1, 0, -1), m_samples,
                   colorOf(Token::Accent));
}

} // namespace slotscope
