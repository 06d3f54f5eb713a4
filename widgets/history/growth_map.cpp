#include "widgets/history/growth_map.h"

#include "series/comparison.h"
#include "widgets/parts/layout.h"
#include "widgets/parts/text.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace slotscope {
namespace {

class ChangeRamp : public QWidget {
protected:
    void paintEvent(QPaintEvent*) override {
        QLinearGradient colors(0, 0, width(), 0);
        for (const double place : {-1.0, 0.0, 1.0}) {
            colors.setColorAt((place + 1) / 2, changeColor(place));
        }
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colors);
        painter.drawRoundedRect(rect(), 3, 3);
    }
};

SlotMetric sizesOf(const SlotMetric& growth) {
    if (!growth.available()) {
        return growth;
    }
    std::vector<double> sizes = growth.values();
    std::ranges::transform(sizes, sizes.begin(), [](double change) { return std::abs(change); });
    return {growth.basis(), growth.unit(), std::move(sizes)};
}

} // namespace

GrowthMap::GrowthMap()
    : m_fall(new Label({}, TextStyle::Caption)), m_ramp(new ChangeRamp),
      m_rise(new Label({}, TextStyle::Caption)), m_legend(boxed(row({m_fall, {m_ramp, 1}, m_rise}, 6))) {
    setObjectName("growthMap");
    setAccessibleName("Growth of each slot");
    m_fall->setObjectName("steepestFall");
    m_rise->setObjectName("steepestRise");
    m_ramp->setFixedHeight(6);
    m_ramp->setMinimumWidth(40);
}

void GrowthMap::setGrowth(const StatePtr& after, SlotMetric growth) {
    m_growth = std::move(growth);
    colour(after);
}

void GrowthMap::colour(const StatePtr& after) {
    const SlotMetric sizes = sizesOf(m_growth);
    const HeatScale scale = HeatScale::of(sizes);
    SlotPicture picture = SlotPicture::of(shardsBySlot(*after), &sizes);
    for (const Slot slot : after->topology->covered().list()) {
        if (const Figure change = m_growth.at(slot)) {
            picture.cells.setPixel(slot % kMapSide, slot / kMapSide,
                                   changeColor(std::copysign(scale.place(std::abs(*change)), *change)));
        }
    }
    picture.ink = Token::Muted;
    setPicture(after, std::move(picture));

    const bool changed = !heaviestSlots(sizes, 1).empty();
    const QString noun = m_growth.unit() == SlotMetric::Unit::Keys ? " keys" : "";
    m_ramp->setVisible(changed);
    m_rise->setVisible(changed);
    m_fall->setText(changed                ? qs(formatChange(m_growth, -scale.top))
                    : m_growth.available() ? "No slot with a known figure has changed."
                                           : qs(m_growth.note()));
    m_rise->setText(qs(formatChange(m_growth, scale.top)) + noun + (scale.clipped ? " or more" : " a slot"));
    m_legend->setToolTip(
        plainTip(qs(m_growth.note() + " Hatched slots are unknown. Rings mark those far beyond the scale.")
                     .trimmed()));
}

bool GrowthMap::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip && shownState()) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const Slot slot = slotAt(help->pos());
        QToolTip::showText(help->globalPos(),
                           plainTip(describeSlot(*shownState(), slot) +
                                    "\nChange: " + qs(formatChange(m_growth, m_growth.at(slot)))),
                           this);
        return true;
    }
    const bool handled = SlotMap::event(event);
    if (event->type() == QEvent::StyleChange && shownState()) {
        colour(StatePtr(shownState()));
    }
    return handled;
}

} // namespace slotscope
