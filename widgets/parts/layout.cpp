#include "widgets/parts/layout.h"

namespace slotscope {
namespace {

QBoxLayout* lineUp(QBoxLayout::Direction direction, std::initializer_list<Placed> items, int spacing) {
    auto* layout = new QBoxLayout(direction);
    layout->setContentsMargins({});
    layout->setSpacing(spacing);
    for (const Placed& item : items) {
        if (item.widget != nullptr) {
            layout->addWidget(item.widget, item.stretch);
        } else if (item.layout != nullptr) {
            layout->addLayout(item.layout, item.stretch);
        } else {
            layout->addStretch(item.stretch);
        }
    }
    return layout;
}

} // namespace

QBoxLayout* row(std::initializer_list<Placed> items, int spacing) {
    return lineUp(QBoxLayout::LeftToRight, items, spacing);
}

QBoxLayout* column(std::initializer_list<Placed> items, int spacing) {
    return lineUp(QBoxLayout::TopToBottom, items, spacing);
}

QBoxLayout* fill(QWidget* widget, QBoxLayout* layout, int margin) {
    layout->setContentsMargins(margin, margin, margin, margin);
    widget->setLayout(layout);
    return layout;
}

QWidget* boxed(QBoxLayout* layout) {
    auto* box = new QWidget;
    box->setLayout(layout);
    return box;
}

QScrollArea* scrolled(QBoxLayout* layout) {
    auto* area = new QScrollArea;
    QWidget* content = boxed(layout);
    content->setObjectName("scrolled");
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return area;
}

} // namespace slotscope
