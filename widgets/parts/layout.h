#pragma once

#include <QBoxLayout>
#include <QScrollArea>

namespace slotscope {

inline constexpr int kGap = 12;
inline constexpr int kPageMargin = 16;

/// A widget, a layout or empty room, with its share of the spare space.
struct Placed {
    Placed() = default;
    Placed(QWidget* widget, int stretch = 0) : widget(widget), stretch(stretch) {}
    Placed(QLayout* layout, int stretch = 0) : layout(layout), stretch(stretch) {}

    QWidget* widget = nullptr;
    QLayout* layout = nullptr;
    int stretch = 1;
};

inline const Placed kSpring;

QBoxLayout* row(std::initializer_list<Placed> items, int spacing = kGap);
QBoxLayout* column(std::initializer_list<Placed> items, int spacing = kGap);
/// Makes `layout` the layout of `widget`, and returns it.
QBoxLayout* fill(QWidget* widget, QBoxLayout* layout, int margin = 0);
QWidget* boxed(QBoxLayout* layout);
/// Scrolls up and down when it has to.
QScrollArea* scrolled(QBoxLayout* layout);

} // namespace slotscope
