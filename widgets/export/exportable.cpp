#include "widgets/export/exportable.h"

#include "widgets/charts/chart_overlay.h"
#include "widgets/charts/slot_picker.h"
#include "widgets/export/pictures.h"
#include "widgets/parts/card.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/data_table.h"
#include "widgets/slots/slot_time_map.h"

namespace slotscope {
namespace {

/// What it shows, with the choices made beside it.
QString heatmapTitle(QWidget* heatmap) {
    if (const SlotMap* map = layeredMap(heatmap)) {
        const Card* card = enclosing<Card>(heatmap);
        return (card != nullptr ? card->accessibleName() : "Slots") + " · " + layerTitle(map->layer());
    }
    const QWidget* parent = heatmap->parentWidget();
    QStringList parts{heatmap->accessibleName()};
    if (dynamic_cast<const Card*>(parent) != nullptr) {
        parts.clear();
        for (const QLabel* label : parent->findChildren<QLabel*>(Qt::FindDirectChildrenOnly).mid(0, 2)) {
            parts << label->text();
        }
    }
    for (const Segmented* choices : parent->findChildren<Segmented*>(Qt::FindDirectChildrenOnly)) {
        for (const QPushButton* choice : choices->findChildren<QPushButton*>()) {
            parts << (choice->isChecked() ? choice->text() : QString());
        }
    }
    parts.removeAll(QString());
    return parts.join(" · ");
}

std::optional<Exportable> asExportable(QWidget* widget) {
    if (qobject_cast<DataTable*>(widget) != nullptr) {
        return Exportable{Exportable::Kind::Table, widget, widget->accessibleName()};
    }
    if (const auto* chart = dynamic_cast<ChartOverlay*>(widget)) {
        const Card* card = enclosing<Card>(widget);
        return Exportable{Exportable::Kind::Chart, widget,
                          (card != nullptr ? card->accessibleName() + " · " : "") + chart->title()};
    }
    if (qobject_cast<SlotMap*>(widget) != nullptr || dynamic_cast<SlotTimeMap*>(widget) != nullptr ||
        widget->property(kPictureProperty).toBool()) {
        return Exportable{Exportable::Kind::Heatmap, widget, heatmapTitle(widget)};
    }
    return std::nullopt;
}

} // namespace

const SlotMap* layeredMap(const QWidget* widget) {
    const QMetaObject* kind = widget->metaObject();
    return kind == &SlotMap::staticMetaObject || kind == &SlotPicker::staticMetaObject
               ? static_cast<const SlotMap*>(widget)
               : nullptr;
}

std::optional<Exportable> exportableAt(QWidget* part) {
    for (; part != nullptr && !part->isWindow(); part = part->parentWidget()) {
        if (auto found = asExportable(part)) {
            return found;
        }
    }
    return std::nullopt;
}

std::vector<Exportable> exportablesIn(const QWidget& root) {
    std::vector<Exportable> all;
    for (QWidget* widget : root.findChildren<QWidget*>()) {
        if (const auto found = widget->isVisible() ? asExportable(widget) : std::nullopt) {
            all.push_back(*found);
        }
    }
    return all;
}

} // namespace slotscope
