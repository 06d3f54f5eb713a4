#pragma once

#include <QWidget>

namespace slotscope {

/// Moves the focus on in the order of the layouts. Qt's own order is that of creation, which puts whatever a
/// view adds later at the very end. False if nothing takes the focus.
bool tabThroughLayouts(QWidget& window, bool forward);

} // namespace slotscope
