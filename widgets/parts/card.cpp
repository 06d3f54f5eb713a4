#include "widgets/parts/card.h"

#include "widgets/charts/sparkline.h"

namespace slotscope {

Card::Card(const QString& title, std::initializer_list<Placed> body)
    : m_title(new Label({}, TextStyle::Strong)), m_subtitle(new Label({}, TextStyle::Caption)),
      m_heading(row({m_title, {m_subtitle, 1}}, 8)), m_body(column(body, 10)) {
    setProperty("card", true);
    setTitle(title);
    m_title->setFixedHeight(24);
    m_subtitle->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    fill(this, column({m_heading, {m_body, 1}}, 8))->setContentsMargins(14, 10, 14, 12);
}

void Card::setTitle(const QString& title) {
    m_title->setText(title);
    setAccessibleName(title);
}

StatTile::StatTile(const QString& caption)
    : m_value(new Label({}, TextStyle::Figure)), m_detail(new Label({}, TextStyle::Caption)),
      m_trend(new Sparkline) {
    setProperty("card", true);
    setAccessibleName(caption);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_value->setObjectName(caption);
    fill(this, column({new Label(caption, TextStyle::Caption), row({m_value, {m_trend, 1}}), m_detail}, 2))
        ->setContentsMargins(14, 10, 14, 10);
}

void StatTile::setFigure(const QString& value, const QString& detail) {
    m_value->setText(value);
    m_detail->setText(detail);
}

void StatTile::setTrend(std::vector<Sample> samples) {
    m_trend->setSamples(std::move(samples));
}

FactList::FactList(const QStringList& names) {
    QBoxLayout* lines = fill(this, column({}, 7));
    for (const QString& name : names) {
        Label* value = m_values.emplace_back(new Label);
        value->setObjectName(name);
        value->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        value->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        lines->addLayout(row({new Label(name, TextStyle::Muted), {value, 1}}));
    }
}

void FactList::setValues(const QStringList& values) {
    for (int index = 0; index < std::ssize(m_values); ++index) {
        m_values[index]->setText(values.value(index, "–"));
    }
}

} // namespace slotscope
