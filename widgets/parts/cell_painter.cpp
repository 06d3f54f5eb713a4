#include "widgets/parts/cell_painter.h"

#include "widgets/charts/sparkline.h"
#include "widgets/parts/data_table.h"

#include <QPainter>

#include <algorithm>

namespace slotscope {
namespace {

void paintBar(QPainter& painter, const QRectF& room, double share, int shard) {
    QRectF bar(room.left(), room.center().y() - 2.5, room.width(), 5);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colorOf(Token::Border));
    painter.drawRoundedRect(bar, 2.5, 2.5);
    bar.setWidth(bar.width() * std::clamp(share, 0.0, 1.0));
    painter.setBrush(share > 1   ? colorOf(Token::Danger)
                     : shard > 0 ? shardColor(shard)
                                 : colorOf(Token::Accent));
    painter.drawRoundedRect(bar, 2.5, 2.5);
}

void paintWords(QPainter& painter, QRect room, const Cell& cell, bool number) {
    const QFontMetrics metrics = painter.fontMetrics();
    const int gap = cell.aside.isEmpty() || cell.text.isEmpty() ? 0 : 6;
    const int textWidth = metrics.horizontalAdvance(cell.text) + gap;
    if (number) {
        room.setLeft(
            std::max(room.left(), room.right() - textWidth - metrics.horizontalAdvance(cell.aside) - 1));
    }
    painter.setPen(colorOf(cell.ink));
    painter.drawText(room, Qt::AlignVCenter, metrics.elidedText(cell.text, Qt::ElideRight, room.width()));
    room.setLeft(room.left() + textWidth);
    painter.setPen(colorOf(Token::Muted));
    painter.drawText(room, Qt::AlignVCenter, metrics.elidedText(cell.aside, Qt::ElideRight, room.width()));
}

} // namespace

CellPainter::CellPainter(DataTable& table) : QStyledItemDelegate(&table), m_table(table) {}

void CellPainter::paint(QPainter* painter, const QStyleOptionViewItem& option,
                        const QModelIndex& index) const {
    const TableRow& line = m_table.contents().rows()[index.row()];
    static const Cell blank;
    const Cell& cell =
        line.continues && line.cells[index.column()].repeats ? blank : line.cells[index.column()];
    const QRect& box = option.rect;
    painter->save();
    painter->fillRect(
        box, colorOf(option.state.testFlag(QStyle::State_Selected) ? Token::Selected : Token::Surface));
    if (!line.continues) {
        painter->fillRect(box.left(), box.top(), box.width(), 1, colorOf(Token::Border));
    }
    if (box.left() == 0 && m_table.hasFocus() && std::max(m_table.currentIndex().row(), 0) == index.row()) {
        painter->fillRect(box.left(), box.top(), 2, box.height(), colorOf(Token::Accent));
    }
    painter->setRenderHint(QPainter::Antialiasing);
    QRect room = box.adjusted(8, 1, -8, 0);
    if (cell.dot) {
        painter->setPen(Qt::NoPen);
        painter->setBrush(shardColor(line.shard));
        painter->drawRoundedRect(QRectF(room.left(), room.center().y() - 4, 9, 9), 3, 3);
        room.setLeft(room.left() + 16);
    }
    if (cell.bar) {
        paintBar(*painter, room, *cell.bar, line.shard);
    } else if (cell.trend) {
        paintSparkline(*painter, room.adjusted(0, 5, 0, -5), cell.trend(), shardColor(line.shard));
    } else {
        paintWords(*painter, room, cell,
                   m_table.contents().columns()[index.column()].kind == TableColumn::Kind::Number);
    }
    painter->restore();
}

} // namespace slotscope
