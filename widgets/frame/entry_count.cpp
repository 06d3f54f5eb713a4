#include "widgets/frame/entry_count.h"

#include "widgets/parts/layout.h"

#include <QPainter>

namespace slotscope {

EntryCount::EntryCount(QPushButton* entry) {
    setObjectName(entry->objectName() + "Count");
    setFixedSize(24, 17);
    setAttribute(Qt::WA_TransparentForMouseEvents);
    fill(entry, row({kSpring, this}))->setContentsMargins(0, 0, 7, 0);
    hide();
}

void EntryCount::set(int count, Token tone) {
    m_tone = tone;
    setAccessibleName(QString::number(count));
    setVisible(count > 0);
    update();
}

void EntryCount::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colorOf(m_tone, 0.18));
    painter.drawRoundedRect(rect(), 8.5, 8.5);
    QFont font = fontOf(TextStyle::Caption);
    font.setWeight(QFont::DemiBold);
    painter.setFont(font);
    painter.setPen(colorOf(m_tone));
    painter.drawText(rect(), Qt::AlignCenter, accessibleName());
}

} // namespace slotscope
