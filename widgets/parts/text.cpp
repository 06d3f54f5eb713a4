#include "widgets/parts/text.h"

#include <QDateTime>
#include <QPainter>

namespace slotscope {
namespace {

bool isMuted(TextStyle style) {
    return style == TextStyle::Muted || style == TextStyle::Caption;
}

} // namespace

QString plainTip(const QString& text) {
    const QString wrapping = text.size() > 100 ? "pre-wrap" : "pre";
    return text.isEmpty() ? text : "<p style='white-space:" + wrapping + "'>" + text.toHtmlEscaped() + "</p>";
}

QString plainCaption(QString text) {
    return text.replace("&", "&&");
}

QString clockText(TimePoint time) {
    return QDateTime::fromMSecsSinceEpoch(time.time_since_epoch() / 1ms).toString("HH:mm:ss");
}

QString estimate(bool known, std::string_view text) {
    return (known ? "≈ " : "") + qs(text);
}

Label::Label(const QString& text, TextStyle style) : m_ink(isMuted(style) ? Token::Muted : Token::Text) {
    setTextFormat(Qt::PlainText);
    setFont(fontOf(style));
    setText(text);
}

QSize Label::minimumSizeHint() const {
    return {0, QLabel::minimumSizeHint().height()};
}

void Label::setInk(Token ink) {
    m_ink = ink;
    update();
}

void Label::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setPen(colorOf(m_ink));
    const QRect room = contentsRect();
    const bool fits = room.width() >= fontMetrics().horizontalAdvance(text());
    painter.drawText(room, static_cast<int>(alignment()),
                     fits ? text() : fontMetrics().elidedText(text(), Qt::ElideRight, room.width()));
}

QLabel* paragraph(const QString& text, TextStyle style) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setFocusPolicy(Qt::NoFocus);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    label->setFont(fontOf(style));
    label->setProperty("muted", isMuted(style));
    label->setText(text);
    return label;
}

} // namespace slotscope
