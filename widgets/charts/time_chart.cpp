#include "widgets/charts/time_chart.h"

#include "cluster/plausible_time.h"
#include "widgets/charts/chart_overlay.h"
#include "widgets/charts/plot_library.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/text.h"

#include <array>
#include <cmath>

namespace slotscope {
namespace {

constexpr std::array<Duration, 3> kChartSpans{5min, 15min, 1h};

class UnitTicker : public QCPAxisTicker {
public:
    explicit UnitTicker(ChartUnit unit) : m_unit(unit) {}

protected:
    double getTickStep(const QCPRange& range) override {
        const double rough = range.size() / tickCount();
        return m_unit == ChartUnit::Bytes ? std::exp2(std::max(0.0, std::round(std::log2(rough))))
                                          : cleanMantissa(rough);
    }

    QString getTickLabel(double tick, const QLocale&, QChar, int) override {
        static const QRegularExpression idleZeros(R"(\.0+(?!\d)|(?<=\.\d)0|/s)");
        return tick <= 0 ? "0" : qs(formatIn(m_unit, tick)).remove(idleZeros);
    }

private:
    ChartUnit m_unit;
};

class TimeTicker : public QCPAxisTickerDateTime {
protected:
    double getTickStep(const QCPRange& range) override {
        const double step = QCPAxisTickerDateTime::getTickStep(range);
        setDateTimeFormat(std::fmod(step, 60) == 0 ? "HH:mm" : "HH:mm:ss");
        return std::round(step);
    }
};

double plotTime(TimePoint time) {
    return toSeconds(time.time_since_epoch());
}

QCPGraph* addGraph(QCustomPlot& plot, const std::vector<Sample>& samples, double Sample::*value,
                   Duration longestStep) {
    QVector<QCPGraphData> points;
    for (const Sample& sample : samples) {
        if (!points.isEmpty() && plotTime(sample.time) - points.last().key > toSeconds(longestStep)) {
            points.append({points.last().key + 1, qQNaN()});
        }
        points.append({plotTime(sample.time), sample.*value});
    }
    QCPGraph* graph = plot.addGraph();
    graph->data()->set(points, true);
    graph->setPen(Qt::NoPen);
    // The timeline has thinned the series already, and sampling would close its gaps.
    graph->setAdaptiveSampling(false);
    graph->setAntialiasedFill(false);
    return graph;
}

void addBand(QCustomPlot& plot, const std::vector<Sample>& samples, const QColor& color,
             Duration longestStep) {
    if (std::ranges::any_of(samples, [](const Sample& sample) { return sample.low < sample.high; })) {
        QCPGraph* upper = addGraph(plot, samples, &Sample::high, longestStep);
        upper->setChannelFillGraph(addGraph(plot, samples, &Sample::low, longestStep));
        upper->setBrush(color);
    }
}

void addLine(QCustomPlot& plot, const ChartLine& line, bool washed, Duration longestStep) {
    addBand(plot, line.samples, shardColor(line.shard, 0.18), longestStep);
    QCPGraph* graph = addGraph(plot, line.samples, &Sample::high, longestStep);
    // Width 0 is one device pixel. Any wider pen takes Qt forty times as long.
    graph->setPen(QPen(shardColor(line.shard, line.dimmed ? 0.35 : 1), 0));
    if (washed && !line.dimmed) {
        QLinearGradient wash(0, 0, 0, 1);
        wash.setCoordinateMode(QGradient::ObjectMode);
        wash.setColorAt(0, shardColor(line.shard, 0.26));
        // It fades soon, because washes that overlap turn grey.
        wash.setColorAt(0.3, shardColor(line.shard, 0));
        graph->setBrush(wash);
    }
}

} // namespace

std::string formatIn(ChartUnit unit, Figure value) {
    if (unit == ChartUnit::Seconds) {
        return formatDuration(plausibleDuration(value));
    }
    return unit == ChartUnit::Bytes ? formatBytes(value) : formatRate(value);
}

TimeChart::TimeChart(const QString& title, ChartUnit unit, TimeCursor& cursor)
    : m_cursor(cursor), m_plot(new QCustomPlot(this)),
      m_overlay(new ChartOverlay(title, unit, cursor, this)) {
    setObjectName(title);
    setMinimumSize(200, 96);
    m_plot->setFocusPolicy(Qt::NoFocus);
    m_plot->axisRect()->setAutoMargins(QCP::msNone);
    m_plot->axisRect()->setMargins(ChartOverlay::kMargins);
    m_plot->xAxis->setTicker(QSharedPointer<TimeTicker>::create());
    m_plot->xAxis->grid()->setVisible(false);
    m_plot->yAxis->setTicker(QSharedPointer<UnitTicker>::create(unit));
    connect(&cursor, &TimeCursor::zoomChanged, this, [this] {
        if (m_whole.from < m_whole.to) {
            draw();
        }
    });
}

void TimeChart::setData(ChartData data) {
    m_whole = std::move(data);
    draw();
}

void TimeChart::draw() {
    const auto& zoom = m_cursor.zoom();
    const std::optional<ChartData> part = zoom ? partOf(m_whole, zoom->from, zoom->to) : std::nullopt;
    if (zoom && !part && isVisible()) {
        m_cursor.setZoom({}); // which draws again
        return;
    }
    const ChartData& data = part ? *part : m_whole;
    restyle();
    m_plot->clearGraphs();
    addBand(*m_plot, data.band.samples, colorOf(Token::Faint, 0.35), data.longestStep);
    for (const ChartLine& line : data.lines) {
        addLine(*m_plot, line, data.lines.size() <= 4 && data.band.samples.empty(), data.longestStep);
    }
    double top = 0;
    for (int index = 0; index < m_plot->graphCount(); ++index) {
        for (const QCPGraphData& point : *m_plot->graph(index)->data()) {
            top = std::fmax(top, point.value);
        }
    }
    top = top > 0 ? top * 1.1 : 1;
    m_plot->xAxis->setRange(plotTime(data.from), plotTime(data.to));
    m_plot->yAxis->setRange(0, top);
    m_plot->replot(QCustomPlot::rpQueuedRefresh);
    m_overlay->setData(data, top, part.has_value());
}

QString TimeChart::readout() const {
    return m_overlay->readout();
}

void TimeChart::resizeEvent(QResizeEvent*) {
    m_plot->yAxis->ticker()->setTickCount(std::clamp(height() / 50, 2, 5));
    m_plot->setGeometry(rect());
    m_overlay->setGeometry(rect());
}

void TimeChart::restyle() {
    m_plot->setBufferDevicePixelRatio(devicePixelRatioF());
    m_plot->setBackground(colorOf(Token::Surface));
    for (QCPAxis* axis : {m_plot->xAxis, m_plot->yAxis}) {
        axis->setBasePen(Qt::NoPen);
        axis->setTickPen(Qt::NoPen);
        axis->setSubTicks(false);
        axis->setTickLabelFont(fontOf(TextStyle::Caption));
        axis->setTickLabelColor(colorOf(Token::Muted));
        axis->grid()->setPen(QPen(colorOf(Token::Border), 0));
        axis->grid()->setZeroLinePen(QPen(colorOf(Token::Outline), 0));
    }
}

QWidget* makeSpanChooser(TimeCursor& cursor) {
    QStringList names;
    for (const Duration span : kChartSpans) {
        names << qs(formatDuration(span));
    }
    auto* chooser = new Segmented("Time shown", names);
    QObject::connect(chooser, &Segmented::chosen, &cursor,
                     [&](int index) { cursor.setSpan(kChartSpans[index]); });
    QObject::connect(&cursor, &TimeCursor::spanChanged, chooser, [chooser, &cursor] {
        chooser->setCurrent(
            static_cast<int>(std::ranges::find(kChartSpans, cursor.span()) - kChartSpans.begin()));
    });
    return chooser;
}

} // namespace slotscope
