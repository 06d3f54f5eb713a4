#include "widgets/parts/tab_order.h"

#include <QAbstractButton>
#include <QButtonGroup>
#include <QLayout>
#include <QScrollArea>
#include <QScrollBar>

#include <algorithm>

namespace slotscope {
namespace {

void listLaidOut(const QLayout& layout, QWidgetList& widgets) {
    for (int index = 0; index < layout.count(); ++index) {
        QLayoutItem* item = layout.itemAt(index);
        if (item->widget() != nullptr) {
            widgets << item->widget();
        } else if (item->layout() != nullptr) {
            listLaidOut(*item->layout(), widgets);
        }
    }
}

void listInReadingOrder(QWidget& parent, QWidgetList& all) {
    QWidgetList children;
    if (parent.layout() != nullptr) {
        listLaidOut(*parent.layout(), children);
    }
    for (QWidget* child : parent.findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (!children.contains(child)) {
            children << child;
        }
    }
    for (QWidget* child : children) {
        if (child->isVisible() && !child->isWindow()) {
            all << child;
            listInReadingOrder(*child, all);
        }
    }
}

bool isTabStop(const QWidget* widget) {
    // A row of choices is one stop, at the choice that is on.
    if (const auto* button = qobject_cast<const QAbstractButton*>(widget);
        button != nullptr && button->group() != nullptr && button->group()->checkedButton() != nullptr) {
        return button->isChecked() && button->isEnabled();
    }
    const auto* area = qobject_cast<const QScrollArea*>(widget);
    return widget->isEnabled() && (widget->focusPolicy() & Qt::TabFocus) != 0 &&
           widget->focusProxy() == nullptr && (area == nullptr || area->verticalScrollBar()->maximum() > 0);
}

} // namespace

bool tabThroughLayouts(QWidget& window, bool forward) {
    QWidgetList all;
    listInReadingOrder(window, all);
    if (!forward) {
        std::ranges::reverse(all);
    }
    std::rotate(all.begin(), all.begin() + all.indexOf(window.focusWidget()) + 1, all.end());
    const auto next = std::ranges::find_if(all, isTabStop);
    if (next == all.end()) {
        return false;
    }
    (*next)->setFocus(forward ? Qt::TabFocusReason : Qt::BacktabFocusReason);
    for (QWidget* outer = (*next)->parentWidget(); outer != nullptr; outer = outer->parentWidget()) {
        if (auto* area = qobject_cast<QScrollArea*>(outer)) {
            area->ensureWidgetVisible(*next);
        }
    }
    return true;
}

} // namespace slotscope
