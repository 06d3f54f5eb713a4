#pragma once

#include "widgets/theme/theme.h"

#include <QIcon>

namespace slotscope {

/// One of the Bootstrap Icons that widgets/CMakeLists.txt lists, in whichever theme is current when it is
/// drawn.
QIcon iconOf(const QString& name, Token token = Token::Muted);
/// The usual icon for Good, Warning or Danger; an "i" for any other tone.
QIcon toneIcon(Token tone);
QIcon logoIcon();

} // namespace slotscope
