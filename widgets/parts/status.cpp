#include "widgets/parts/status.h"

#include "widgets/theme/icons.h"

#include <QPainter>

namespace slotscope {

IconLabel::IconLabel(QIcon icon, int side) : m_icon(std::move(icon)) {
    setFixedSize(side, side);
}

void IconLabel::setIcon(const QIcon& icon) {
    m_icon = icon;
    update();
}

void IconLabel::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    m_icon.paint(&painter, rect());
}

Badge::Badge() {
    setTextFormat(Qt::PlainText);
    QFont medium = fontOf(TextStyle::Body);
    medium.setPixelSize(12);
    medium.setWeight(QFont::Medium);
    setFont(medium);
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
}

void Badge::set(Token tone, const QString& text, const QString& icon) {
    m_tone = tone;
    m_icon = icon;
    setText(text);
    update();
}

QSize Badge::sizeHint() const {
    return {fontMetrics().horizontalAdvance(text()) + 38, 24};
}

void Badge::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colorOf(m_tone, 0.13));
    painter.drawRoundedRect(rect(), 12, 12);
    if (m_icon.isEmpty()) {
        painter.setBrush(colorOf(m_tone));
        painter.drawEllipse(QPointF(14.5, 12), 3.5, 3.5);
    } else {
        iconOf(m_icon, m_tone).paint(&painter, QRect(9, 6, 12, 12));
    }
    painter.setPen(colorOf(m_tone));
    painter.drawText(rect().adjusted(26, 0, 0, 0), Qt::AlignVCenter,
                     fontMetrics().elidedText(text(), Qt::ElideRight, width() - 34));
}

Notice::Notice(const QString& objectName, TextStyle style)
    : m_icon(new IconLabel({})), m_text(paragraph({}, style)) {
    m_text->setObjectName(objectName);
    fill(this, row({m_icon, {m_text, 1}}, 10))->setContentsMargins(12, 9, 12, 9);
    hide();
}

void Notice::say(Token tone, const QString& text) {
    m_tone = tone;
    m_icon->setIcon(toneIcon(tone));
    m_text->setText(text);
    setVisible(!text.isEmpty());
    update();
}

void Notice::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(colorOf(m_tone, 0.3));
    painter.setBrush(colorOf(m_tone, 0.09));
    painter.drawRoundedRect(QRectF(contentsRect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);
}

StatusList::StatusList() : m_lines(column({}, 12)) {
    fill(this, column({scrolled(column({m_lines, kSpring}, 0))}));
}

void clearLines(QBoxLayout* lines) {
    while (const std::unique_ptr<QLayoutItem> item{lines->takeAt(0)}) {
        // One of the line's own tools may be what asked for this.
        item->widget()->hide();
        item->widget()->deleteLater();
    }
}

void addLine(QBoxLayout* lines, const QIcon& icon, const QString& text, const QString& detail,
             QWidget* tool) {
    QBoxLayout* words = column({paragraph(text)}, 3);
    if (!detail.isEmpty()) {
        words->addWidget(paragraph(detail, TextStyle::Muted));
    }
    if (tool != nullptr) {
        words->addSpacing(3);
        words->addWidget(tool);
    }
    auto* mark = new IconLabel(icon);
    QBoxLayout* line = row({mark, {words, 1}}, 10);
    line->setAlignment(mark, Qt::AlignTop);
    QWidget* box = boxed(line);
    lines->addWidget(box);
    box->show();
}

} // namespace slotscope
