#pragma once

#include <QPointer>
#include <QWidget>

#include <optional>

namespace slotscope {

class SlotMap;

/// Set this property to true on any other widget that is worth a picture. What follows it in its parent's
/// layout is taken as its legend.
inline constexpr auto kPictureProperty = "picture";

/// Something on screen that can leave it.
struct Exportable {
    enum class Kind { Table, Chart, Heatmap };
    Kind kind = Kind::Table;
    QPointer<QWidget> widget; ///< a DataTable, a ChartOverlay, or what draws the heat
    QString title;
};

/// The one that `part` is, or is a part of.
std::optional<Exportable> exportableAt(QWidget* part);
/// Those that show.
std::vector<Exportable> exportablesIn(const QWidget& root);

/// Null unless it is a map of one SlotLayer: other kinds of map bring their own colours and legend.
const SlotMap* layeredMap(const QWidget* widget);

/// The nearest, counting `part` itself, and across dialogs. Null if there is none.
template <class Kind>
Kind* enclosing(QWidget* part) {
    while (part != nullptr && dynamic_cast<Kind*>(part) == nullptr) {
        part = part->parentWidget();
    }
    return dynamic_cast<Kind*>(part);
}

} // namespace slotscope
