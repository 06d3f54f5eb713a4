#pragma once

#include <istream>
#include <string>

namespace slotscope {

/// Reads a line without echoing it.
std::string askPassword(std::istream& in, std::ostream& prompt);

/// The password in REDISCLI_AUTH or VALKEYCLI_AUTH, if any.
std::string passwordFromEnvironment();

} // namespace slotscope
