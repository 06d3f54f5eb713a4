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

/// Sentences, each behind an icon.
class StatusList : public QWidget {
public:
    StatusList();

    void clear();
    void add(const QIcon& icon, const QString& text, const QString& detail = {}, QWidget* tool = nullptr);

private:
    QBoxLayout* m_lines;
};

} // namespace slotscope
