#pragma once

#include "widgets/charts/slot_picture.h"
#include "widgets/charts/time_chart.h"
#include "widgets/export/exportable.h"

namespace slotscope {

// Pictures in the current colours, on the colour of a card, with two pixels for each of the screen's.

QImage chartPicture(const QString& title, ChartUnit unit, ChartData data, QSize size);
/// Heat comes with its legend.
QImage slotMapPicture(const StatePtr& state, SlotLayer layer, QSize size);
/// A chart or a heatmap as it shows, with its title, its legend and a line that says where it is from.
QImage titledPicture(const Exportable& source, const QString& origin);

/// "Owner", "Keys", "Memory" or "Traffic".
QString layerTitle(SlotLayer layer);

} // namespace slotscope
