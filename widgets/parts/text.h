#pragma once

#include "cluster/time.h"
#include "widgets/theme/theme.h"

#include <QLabel>

#include <string_view>

namespace slotscope {

inline QString qs(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// Tooltips take markup, which text from a server or a user must not become.
QString plainTip(const QString& text);
/// Buttons read & as the mark of a shortcut.
QString plainCaption(QString text);
/// The local time of day.
QString clockText(TimePoint time);
/// Puts ≈ before the text of a figure that is known.
QString estimate(bool known, std::string_view text);

/// One line of plain text that ends in an ellipsis where it has no room.
class Label : public QLabel {
public:
    explicit Label(const QString& text = {}, TextStyle style = TextStyle::Body);
    QSize minimumSizeHint() const override;
    void setInk(Token ink);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Token m_ink;
};

/// Plain text that wraps, and can be copied.
QLabel* paragraph(const QString& text = {}, TextStyle style = TextStyle::Body);

} // namespace slotscope
