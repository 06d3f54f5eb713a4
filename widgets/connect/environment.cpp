#include "widgets/connect/environment.h"

#include "widgets/theme/theme.h"

#include <QPainter>

#include <utility>

namespace slotscope {

QColor environmentColor(const std::string& name) {
    constexpr int kBlueShard = 1;
    constexpr int kPurpleShard = 4;
    return name == "red"      ? colorOf(Token::Danger)
           : name == "amber"  ? colorOf(Token::Warning)
           : name == "green"  ? colorOf(Token::Good)
           : name == "blue"   ? shardColor(kBlueShard)
           : name == "purple" ? shardColor(kPurpleShard)
                              : QColor();
}

EnvironmentMark::EnvironmentMark(std::string colour) : m_colour(std::move(colour)) {
    setFixedWidth(5);
}

void EnvironmentMark::setColour(std::string colour) {
    m_colour = std::move(colour);
    update();
}

void EnvironmentMark::paintEvent(QPaintEvent*) {
    const QColor color = environmentColor(m_colour);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(color.isValid() ? color : colorOf(Token::Outline));
    painter.drawRoundedRect(rect(), 2.5, 2.5);
}

} // namespace slotscope
