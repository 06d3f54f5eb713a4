#include "widgets/charts/slot_map.h"

#include "widgets/parts/text.h"

#include <QHelpEvent>
#include <QPainter>
#include <QPainterPath>
#include <QToolTip>

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>

namespace slotscope {
namespace {

constexpr int kRulerWidth = 48;

bool hasUnknownCells(const QImage& cells) {
    const std::span pixels(reinterpret_cast<const QRgb*>(cells.constBits()),
                           cells.sizeInBytes() / sizeof(QRgb));
    return std::ranges::any_of(pixels, [](QRgb pixel) { return qAlpha(pixel) < 255; });
}

} // namespace

SlotMap::SlotMap() {
    setAccessibleName("Slot map");
    setMinimumSize(kMapSide + kRulerWidth, kMapSide);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void SlotMap::setState(const StatePtr& state, SlotLayer layer) {
    setState(state, layer, shardsBySlot(*state));
}

void SlotMap::setState(const StatePtr& state, SlotLayer layer, std::vector<int> shards) {
    const SlotMetric* metric = metricOf(*state, layer);
    const bool same = m_state && layer == m_layer && shards == m_picture.shards &&
                      (metric == nullptr || metric->sharesValuesWith(*metricOf(*m_state, layer)));
    if (!same) {
        m_picture = SlotPicture::of(std::move(shards), metric);
    }
    if (!same || state->topology != m_state->topology) {
        update();
    }
    m_state = state;
    m_layer = layer;
}

void SlotMap::setPicture(const StatePtr& state, SlotPicture picture) {
    m_state = state;
    m_layer = SlotLayer::Keys;
    m_picture = std::move(picture);
    update();
}

void SlotMap::setHighlight(const SlotSet& slots) {
    if (slots != m_highlight) {
        m_highlight = slots;
        m_outline = outlineOf(slots);
        update();
    }
}

QRectF SlotMap::grid() const {
    return rect().adjusted(kRulerWidth, 0, 0, 0);
}

void SlotMap::setSight(QRectF cells) {
    cells.moveTo(std::clamp(cells.left(), 0.0, kMapSide - cells.width()),
                 std::clamp(cells.top(), 0.0, kMapSide - cells.height()));
    m_sight = cells;
    update();
    Q_EMIT sightChanged();
}

SlotRange SlotMap::slotsInSight() const {
    const int end = std::min(kMapSide, static_cast<int>(std::ceil(m_sight.bottom())));
    return {static_cast<int>(m_sight.top()) * kMapSide, end * kMapSide - 1};
}

QTransform SlotMap::cellsToPixels() const {
    return QTransform::fromTranslate(grid().left(), grid().top())
        .scale(grid().width() / m_sight.width(), grid().height() / m_sight.height())
        .translate(-m_sight.left(), -m_sight.top());
}

QRectF SlotMap::cellOf(Slot slot) const {
    return cellsToPixels().mapRect(QRectF(QPoint(slot % kMapSide, slot / kMapSide), QSize(1, 1)));
}

Slot SlotMap::slotAt(QPointF point) const {
    const QPointF cell = cellsToPixels().inverted().map(point);
    const auto index = [](double at) { return std::clamp(static_cast<int>(at), 0, kMapSide - 1); };
    return index(cell.y()) * kMapSide + index(cell.x());
}

bool SlotMap::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip && m_state) {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(), plainTip(describeSlot(*m_state, slotAt(help->pos()))), this);
        return true;
    }
    if (event->type() == QEvent::StyleChange && m_state) {
        m_picture = SlotPicture::of(m_picture.shards, metricOf(*m_state, m_layer));
    }
    return QWidget::event(event);
}

void SlotMap::paintEvent(QPaintEvent*) {
    if (!m_state) {
        return;
    }
    QPainter painter(this);
    painter.setFont(fontOf(TextStyle::Caption));
    paintRuler(painter);
    painter.setClipRect(grid());
    paintCells(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    paintNames(painter);
    paintMarks(painter);
    QPainterPath corners;
    corners.addRect(grid());
    corners.addRoundedRect(grid(), 4, 4);
    painter.fillPath(corners, colorOf(Token::Surface));
}

void SlotMap::paintLines(QPainter& painter, const QList<QLineF>& lines, const QColor& color) const {
    painter.save();
    painter.setTransform(cellsToPixels());
    painter.setPen(QPen(color, 0));
    painter.drawLines(lines);
    painter.restore();
}

void SlotMap::paintCells(QPainter& painter) const {
    const QTransform toPixels = cellsToPixels();
    if (hasUnknownCells(m_picture.cells)) {
        painter.fillRect(grid(), colorOf(Token::Raised));
        painter.fillRect(grid(), QBrush(colorOf(Token::Outline), Qt::BDiagPattern));
    }
    painter.drawImage(toPixels.mapRect(QRectF(m_picture.cells.rect())), m_picture.cells);
    for (const QRectF& block : blocksOf(SlotSet::all() - m_state->topology->covered())) {
        painter.fillRect(toPixels.mapRect(block), QBrush(colorOf(Token::Surface), Qt::DiagCrossPattern));
    }
    // Flat colours get a grid for a sense of scale; heat gets one when the cells are large enough to count.
    const bool large = cellOf(0).height() >= 9;
    if (large || m_layer == SlotLayer::Owner) {
        QList<QLineF> lattice;
        for (int at = 0; at < kMapSide; at += large ? 1 : 4) {
            lattice << QLineF(at, 0, at, kMapSide) << QLineF(0, at, kMapSide, at);
        }
        paintLines(painter, lattice, colorOf(Token::Surface, 0.16));
    }
    // Hundreds of borders at full strength would hide the heat, and thousands are only a veil.
    const double strength = m_picture.regions.size() > 40 && !large ? 0.2 : 0.9;
    if (large || m_picture.regions.size() < kSlotCount / 4) {
        paintLines(painter, m_picture.borders,
                   colorOf(m_layer == SlotLayer::Owner ? Token::Surface : m_picture.ink, strength));
    }
    if (!m_highlight.empty()) {
        for (const QRectF& block : blocksOf(SlotSet::all() - m_highlight)) {
            // Heat must stay readable against its legend, so it is dimmed far less.
            painter.fillRect(toPixels.mapRect(block),
                             colorOf(Token::Surface, m_layer == SlotLayer::Owner ? 0.5 : 0.2));
        }
        for (const double shift : {0.0, -1 / cellOf(0).height()}) {
            QList<QLineF> outline = m_outline;
            std::ranges::for_each(outline, [&](QLineF& edge) { edge.translate(shift, shift); });
            paintLines(painter, outline, colorOf(m_layer == SlotLayer::Owner ? Token::Text : m_picture.ink));
        }
    }
}

void SlotMap::paintMarks(QPainter& painter) const {
    const double radius = std::max(5.0, cellOf(0).width());
    painter.setBrush(Qt::NoBrush);
    painter.setPen(colorOf(m_picture.ink));
    for (const Slot slot : m_picture.hot) {
        painter.drawEllipse(cellOf(slot).center(), radius, radius);
    }
    painter.setPen(colorOf(Token::Action));
    painter.setBrush(colorOf(Token::OnAction));
    for (const QRectF& block : blocksOf(m_state->topology->openSlots())) {
        painter.drawRoundedRect(cellsToPixels().mapRect(block).adjusted(-2, -2, 2, 2), 2, 2);
    }
    if (m_highlight.size() == 1) {
        painter.setBrush(Qt::NoBrush);
        painter.setPen(QPen(colorOf(Token::Text), 2));
        painter.drawEllipse(cellOf(m_highlight.ranges().front().first).center(), radius + 4, radius + 4);
    }
}

void SlotMap::paintNames(QPainter& painter) const {
    for (const auto& [shard, range] : m_picture.regions) {
        if (range.size() < kMapSide) {
            continue;
        }
        const double top = std::max(grid().top(), cellOf(range.first + kMapSide - 1).top());
        if (std::min(grid().bottom(), cellOf(range.last).top()) - top < 28) {
            continue;
        }
        const QString name = shard > 0 ? qs(Shard{shard}.name()) : "No owner";
        const QRectF chip(grid().left() + 5, top + 5, painter.fontMetrics().horizontalAdvance(name) + 25, 18);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colorOf(Token::Surface, 0.88));
        painter.drawRoundedRect(chip, 5, 5);
        painter.setBrush(shard > 0 ? shardColor(shard) : colorOf(Token::Danger));
        painter.drawRoundedRect(QRectF(chip.left() + 6, chip.top() + 5.5, 7, 7), 2, 2);
        painter.setPen(colorOf(Token::Text));
        painter.drawText(chip.adjusted(18, 0, 0, 0), Qt::AlignVCenter, name);
    }
}

void SlotMap::paintRuler(QPainter& painter) const {
    const auto step =
        static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::ceil(44 / cellOf(0).height()))));
    painter.setPen(colorOf(Token::Muted));
    for (int line = 0; line < kMapSide; ++line) {
        const Slot first = line * kMapSide;
        const QRectF cell = cellOf(first);
        if (line % step == 0 && cell.top() > -1 && cell.top() < height() - 12) {
            painter.drawText(QRectF(0, cell.top() - 1, kRulerWidth - 12, 14), Qt::AlignRight,
                             QString::number(first));
        }
        // A ribbon of owners, so that shard colours show beside the heat too.
        painter.fillRect(QRectF(kRulerWidth - 7, cell.top(), 3, cell.height()),
                         shardColor(m_picture.shards[first + kMapSide / 2]));
    }
}

} // namespace slotscope
