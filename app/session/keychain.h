#pragma once

#include "cluster/result.h"

/// Saved connections' passwords in the system keychain. Each call blocks, perhaps while the user unlocks it.
namespace slotscope::keychain {

Result<std::string> read(const std::string& name);
Result<> write(const std::string& name, const std::string& password);
Result<> erase(const std::string& name);

} // namespace slotscope::keychain
