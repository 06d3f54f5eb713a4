#pragma once

#include "app/cli/command.h"

namespace slotscope {

/// Runs one command line, less the program's name, and returns the exit status.
int runCli(const std::vector<std::string>& words, Console& console);

} // namespace slotscope
