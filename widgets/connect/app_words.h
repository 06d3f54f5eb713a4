#pragma once

#include <QString>

#include <string_view>

namespace slotscope {

/// A message on connecting, with the editor's fields where it names command-line options.
QString inAppWords(std::string_view message);

} // namespace slotscope
