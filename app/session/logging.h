#pragma once

#include <string>

namespace slotscope {

/// Sends spdlog's and Qt's messages to a rotating file, PROGRAM.log, in the user's state folder.
void startLogging(const std::string& program);

} // namespace slotscope
