#pragma once

#include "widgets/parts/layout.h"
#include "widgets/parts/text.h"

namespace slotscope {

class Sparkline;
struct Sample;

/// A titled surface.
class Card : public QFrame {
public:
    explicit Card(const QString& title, std::initializer_list<Placed> body = {});

    void setTitle(const QString& title);
    void setSubtitle(const QString& subtitle) { m_subtitle->setText(subtitle); }
    /// At the right end of the title's line.
    void addTool(QWidget* tool) { m_heading->addWidget(tool); }
    QBoxLayout* body() { return m_body; }

private:
    Label* m_title;
    Label* m_subtitle;
    QBoxLayout* m_heading;
    QBoxLayout* m_body;
};

/// A headline figure.
class StatTile : public QFrame {
public:
    explicit StatTile(const QString& caption);

    void setFigure(const QString& value, const QString& detail);
    void setTrend(std::vector<Sample> samples);

private:
    Label* m_value;
    Label* m_detail;
    Sparkline* m_trend;
};

/// Names on the left, their values on the right.
class FactList : public QWidget {
public:
    explicit FactList(const QStringList& names);
    void setValues(const QStringList& values);

private:
    std::vector<Label*> m_values;
};

} // namespace slotscope
