#include "widgets/export/pictures.h"

#include "widgets/charts/chart_overlay.h"
#include "widgets/charts/plot_library.h"
#include "widgets/charts/slot_legend.h"
#include "widgets/charts/slot_map.h"
#include "widgets/parts/card.h"

namespace slotscope {
namespace {

constexpr int kPictureScale = 2;
constexpr int kPictureGap = 8;

QImage blankPicture(QSize size) {
    QImage image(size * kPictureScale, QImage::Format_RGB32);
    image.setDevicePixelRatio(kPictureScale);
    image.fill(colorOf(Token::Surface));
    return image;
}

QImage widgetPicture(QWidget& widget) {
    QImage image = blankPicture(widget.size());
    widget.render(&image, {}, {}, QWidget::DrawChildren);
    return image;
}

QImage textPicture(const QString& text, TextStyle style, Token ink, int width) {
    const QFont font = fontOf(style);
    const int height = QFontMetrics(font).boundingRect({0, 0, width, 0}, Qt::TextWordWrap, text).height();
    QImage image = blankPicture({width, height});
    QPainter painter(&image);
    painter.setFont(font);
    painter.setPen(colorOf(ink));
    painter.drawText(QRect(0, 0, width, height), Qt::TextWordWrap, text);
    return image;
}

QImage stackedPictures(const std::vector<QImage>& parts, int margin) {
    QSize size(0, -kPictureGap);
    for (const QImage& part : parts) {
        size = {std::max(size.width(), part.width() / kPictureScale),
                size.height() + kPictureGap + part.height() / kPictureScale};
    }
    QImage image = blankPicture(size.grownBy({margin, margin, margin, margin}));
    QPainter painter(&image);
    int top = margin;
    for (const QImage& part : parts) {
        painter.drawImage(margin, top, part);
        top += part.height() / kPictureScale + kPictureGap;
    }
    return image;
}

QImage legendPicture(const SlotMap& map, int width) {
    SlotLegend legend;
    legend.setState(map.shownState(), map.layer(), !map.picture().hot.empty());
    legend.resize(width, legend.height());
    return widgetPicture(legend);
}

std::vector<QImage> heatmapPictures(QWidget& heatmap) {
    std::vector<QImage> parts{widgetPicture(heatmap)};
    const SlotMap* map = layeredMap(&heatmap);
    if (map == nullptr) {
        const QLayout* layout = heatmap.parentWidget()->layout();
        const int place = layout != nullptr ? layout->indexOf(&heatmap) : -1;
        const QLayoutItem* next = place >= 0 ? layout->itemAt(place + 1) : nullptr;
        if (next != nullptr && next->widget() != nullptr) {
            parts.push_back(widgetPicture(*next->widget()));
        }
    } else if (map->shownState()) {
        // A legend leaves out what it has no room for.
        const int least = map->layer() == SlotLayer::Owner ? 700 : 460;
        parts.push_back(legendPicture(*map, std::max(map->width(), least)));
        if (const SlotMetric* metric = metricOf(*map->shownState(), map->layer());
            metric != nullptr && !metric->note().empty()) {
            parts.push_back(textPicture(qs(metric->note()), TextStyle::Caption, Token::Muted, map->width()));
        }
    }
    return parts;
}

} // namespace

QImage chartPicture(const QString& title, ChartUnit unit, ChartData data, QSize size) {
    TimeCursor cursor;
    TimeChart chart(title, unit, cursor);
    chart.setAttribute(Qt::WA_DontShowOnScreen);
    chart.resize(size);
    chart.show();
    chart.setData(std::move(data));
    // On screen, lines are hairlines for speed, and the plot is drawn for the screen's pixels.
    auto* plot = chart.findChild<QCustomPlot*>();
    for (int index = 0; index < plot->graphCount(); ++index) {
        QPen pen = plot->graph(index)->pen();
        pen.setWidthF(1.25);
        plot->graph(index)->setPen(pen);
    }
    plot->setBufferDevicePixelRatio(kPictureScale);
    plot->replot();
    return widgetPicture(chart);
}

QImage slotMapPicture(const StatePtr& state, SlotLayer layer, QSize size) {
    SlotMap map;
    map.resize(size);
    map.setState(state, layer);
    return layer == SlotLayer::Owner
               ? widgetPicture(map)
               : stackedPictures({widgetPicture(map), legendPicture(map, map.width())}, 0);
}

QImage titledPicture(const Exportable& source, const QString& origin) {
    // Wide enough for a legend of eight lines, which a chart in a narrow card cuts short.
    constexpr QSize kChartSize(960, 320);
    const auto* chart = dynamic_cast<ChartOverlay*>(source.widget.data());
    std::vector<QImage> parts =
        chart != nullptr ? std::vector{chartPicture(chart->title(), chart->unit(), chart->data(), kChartSize)}
                         : heatmapPictures(*source.widget);
    const int width = parts.front().width() / kPictureScale;
    parts.insert(parts.begin(), textPicture(source.title, TextStyle::Title, Token::Text, width));
    parts.push_back(textPicture(origin, TextStyle::Caption, Token::Muted, width));
    return stackedPictures(parts, kPageMargin);
}

QString layerTitle(SlotLayer layer) {
    return std::array{"Owner", "Keys", "Memory", "Traffic"}.at(static_cast<std::size_t>(layer));
}

} // namespace slotscope
