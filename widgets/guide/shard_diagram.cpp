#include "widgets/guide/shard_diagram.h"

#include "cluster/figures.h"
#include "cluster/node_summary.h"
#include "widgets/nodes/node_board.h"
#include "widgets/parts/text.h"

#include <QPainter>
#include <QPainterPath>

namespace slotscope {

ShardDiagram::ShardDiagram() {
    setAccessibleName("The shard's primary and replicas");
    setMinimumSize(240, 220);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void ShardDiagram::setShard(const StatePtr& state, const NodeId& member) {
    m_state = state;
    m_member = member;
    update();
}

void ShardDiagram::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    paintDiagramGround(painter, rect());
    const Shard* shard = m_state ? m_state->shardOf(m_member) : nullptr;
    if (shard == nullptr) {
        painter.setPen(colorOf(Token::Muted));
        painter.drawText(rect(), Qt::AlignCenter, "Pick a replica to see its shard.");
        return;
    }
    constexpr double kBoxHeight = 80;
    const double drop = std::clamp(height() - 2 * kBoxHeight - 32, 24.0, 84.0);
    const QRectF primary(width() / 2.0 - 110, (height() - drop) / 2 - kBoxHeight, 220, kBoxHeight);
    const auto count = static_cast<double>(shard->replicas.size());
    const double pitch = std::min(232.0, (width() - 12) / std::max(count, 1.0));
    double left = (width() - pitch * count) / 2 + 6;
    for (const int replica : shard->replicas) {
        const QRectF box(left, primary.bottom() + drop, pitch - 12, kBoxHeight);
        const QPointF from(primary.center().x(), primary.bottom());
        const QPointF to(box.center().x(), box.top() - 7);
        QPainterPath link(from);
        link.cubicTo(from + QPointF(0, drop / 2), to - QPointF(0, drop / 2), to);
        painter.strokePath(link, QPen(shardColor(shard->number), 1.5));
        painter.setPen(Qt::NoPen);
        painter.setBrush(shardColor(shard->number));
        painter.drawPolygon(QPolygonF({to - QPointF(4.5, 1), to + QPointF(4.5, -1), to + QPointF(0, 6)}));
        paintNode(painter, box, m_state->nodes()[replica], shard->number);
        left += pitch;
    }
    paintNode(painter, primary, m_state->primaryOf(*shard), shard->number);
}

void ShardDiagram::paintNode(QPainter& painter, const QRectF& box, const Node& node, int shard) const {
    const bool emphasised = node.id == m_member;
    painter.setPen(emphasised ? QPen(colorOf(Token::Accent), 2) : QPen(colorOf(Token::Outline)));
    painter.setBrush(colorOf(emphasised ? Token::Selected : Token::Surface));
    painter.drawRoundedRect(box, 9, 9);
    const auto write = [&](double top, const std::string& text, TextStyle style, const QColor& color) {
        painter.setFont(fontOf(style));
        painter.setPen(color);
        const QRectF room(box.left() + 14, box.top() + top, box.width() - 24, 20);
        painter.drawText(
            room, Qt::AlignVCenter,
            painter.fontMetrics().elidedText(qs(text), Qt::ElideMiddle, static_cast<int>(room.width())));
    };
    write(8, node.isPrimary() ? "Primary of " + Shard{shard}.name() : "Replica", TextStyle::Caption,
          node.isPrimary() ? shardColor(shard) : colorOf(Token::Muted));
    const auto fits = [&](TextStyle style) {
        return QFontMetrics(fontOf(style)).horizontalAdvance(qs(node.name())) <= box.width() - 24;
    };
    write(29, node.name(),
          fits(TextStyle::Title)    ? TextStyle::Title
          : fits(TextStyle::Strong) ? TextStyle::Strong
                                    : TextStyle::Caption,
          colorOf(Token::Text));
    const Remark reach = reachOf(*m_state, node);
    write(51,
          reach.trouble      ? reach.text
          : node.isPrimary() ? "takes the writes for " + counted(node.slots.size(), "slot")
          : m_links          ? replicaLink(*m_state, node).toString()
                             : "follows the primary",
          TextStyle::Caption, colorOf(reach.trouble ? Token::Danger : Token::Muted));
}

} // namespace slotscope
