#include "widgets/guide/step_bar.h"

#include "widgets/theme/icons.h"

#include <QPainter>

namespace slotscope {

StepBar::StepBar(QStringList steps) : m_steps(std::move(steps)) {
    setFixedSize(static_cast<int>(m_steps.size()) * 104 - 30, 24);
}

void StepBar::setCurrent(int index) {
    m_current = index;
    setAccessibleName(QString("Step %1 of %2: %3").arg(index + 1).arg(m_steps.size()).arg(m_steps[index]));
    update();
}

void StepBar::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    for (int index = 0; index < m_steps.size(); ++index) {
        const QRect disc(index * 104 + 1, 2, 20, 20);
        const bool current = index == m_current;
        if (index < m_current) {
            iconOf("check-circle-fill", Token::Accent).paint(&painter, disc);
        } else {
            painter.setPen(colorOf(current ? Token::Action : Token::Outline));
            painter.setBrush(current ? QBrush(colorOf(Token::Action)) : QBrush());
            painter.drawEllipse(QRectF(disc).adjusted(0.5, 0.5, -0.5, -0.5));
            painter.setPen(colorOf(current ? Token::OnAction : Token::Muted));
            painter.setFont(fontOf(TextStyle::Caption));
            painter.drawText(disc, Qt::AlignCenter, QString::number(index + 1));
        }
        painter.setFont(fontOf(current ? TextStyle::Strong : TextStyle::Body));
        painter.setPen(colorOf(current ? Token::Text : Token::Muted));
        QRect words;
        painter.drawText(QRect(disc.right() + 8, 0, 80, height()), Qt::AlignVCenter, m_steps[index], &words);
        if (index + 1 < m_steps.size()) {
            painter.fillRect(QRect(QPoint(words.right() + 9, 12), QPoint(disc.left() + 96, 12)),
                             colorOf(Token::Outline));
        }
    }
}

} // namespace slotscope
