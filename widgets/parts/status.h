#pragma once

#include "widgets/parts/layout.h"
#include "widgets/parts/text.h"

#include <QIcon>

namespace slotscope {

class IconLabel : public QWidget {
public:
    explicit IconLabel(QIcon icon, int side = 16);
    void setIcon(const QIcon& icon);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QIcon m_icon;
};

/// A few words on a tinted ground.
class Badge : public QLabel {
public:
    Badge();
    /// Without an icon it has a dot.
    void set(Token tone, const QString& text, const QString& icon = {});
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return {60, sizeHint().height()}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Token m_tone = Token::Muted;
    QString m_icon;
};

/// A message in line with the page, in place of a modal box. Hidden while it has none.
class Notice : public QWidget {
public:
    explicit Notice(const QString& objectName, TextStyle style = TextStyle::Body);

    void say(Token tone, const QString& text);
    void clear() { say(m_tone, {}); }
    void addTool(QWidget* tool) { layout()->addWidget(tool); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Token m_tone = Token::Muted;
    IconLabel* m_icon;
    QLabel* m_text;
};

/// Adds a sentence behind an icon to a column.
void addLine(QBoxLayout* lines, const QIcon& icon, const QString& text, const QString& detail = {},
             QWidget* tool = nullptr);
void clearLines(QBoxLayout* lines);

/// Such lines, in a column that scrolls.
class StatusList : public QWidget {
public:
    StatusList();

    void clear() { clearLines(m_lines); }
    void add(const QIcon& icon, const QString& text, const QString& detail = {}, QWidget* tool = nullptr) {
        addLine(m_lines, icon, text, detail, tool);
    }

private:
    QBoxLayout* m_lines;
};

} // namespace slotscope
