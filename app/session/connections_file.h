#pragma once

#include "app/session/target.h"

#include <array>

namespace slotscope {

inline constexpr std::array kConnectionColours{"red", "amber", "green", "blue", "purple"};
/// In the order of Profile::Password.
inline constexpr std::array kPasswordSources{"none", "ask", "keychain"};

/// Whether it can be saved: its name, its colour and its SSH destination.
Result<> validateConnection(const LiveTarget& connection);

/// None if there is no file.
Result<std::vector<LiveTarget>> readConnections(const std::filesystem::path& path);
/// Passwords are left out.
Result<> writeConnections(const std::filesystem::path& path, const std::vector<LiveTarget>& connections);

} // namespace slotscope
