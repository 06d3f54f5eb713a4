#pragma once

#include "link/link_options.h"

namespace slotscope {

/// As Address::parse(), but a port that was not written stays 0.
Result<Address> parseHostOrAddress(std::string_view text);

/// Reads rules written as ANNOUNCED=REACHABLE, where each side is host:port or a whole host.
Result<AddressMap> parseAddressMap(const std::vector<std::string>& rules);
std::string ruleText(const AddressRule& rule);

/// Where to dial. A rule for the very port beats one for the whole host, and rules do not chain.
Address reachableAddress(const AddressMap& map, const Address& announced);

} // namespace slotscope
