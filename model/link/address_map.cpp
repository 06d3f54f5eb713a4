#include "link/address_map.h"

#include "cluster/text.h"

#include <algorithm>

namespace slotscope {
namespace {

const AddressRule* ruleFor(const AddressMap& map, const Address& announced) {
    const auto found = std::ranges::find_if(map, [&](const AddressRule& rule) {
        return rule.announced.port == announced.port &&
               lowerCase(rule.announced.host) == lowerCase(announced.host);
    });
    return found == map.end() ? nullptr : &*found;
}

} // namespace

Result<Address> parseHostOrAddress(std::string_view text) {
    text = trimmed(text);
    const bool hasPort = text.starts_with('[') ? !text.ends_with(']') : std::ranges::count(text, ':') == 1;
    return Address::parse(text).map([&](const Address& address) {
        return Address{address.host, hasPort ? address.port : 0};
    });
}

Result<AddressMap> parseAddressMap(const std::vector<std::string>& rules) {
    AddressMap map;
    for (const std::string& text : rules) {
        std::string_view rest = text;
        const auto announced = parseHostOrAddress(takeUntil(rest, '='));
        const auto reachable = parseHostOrAddress(rest);
        if (!announced || !reachable) {
            return badInput(
                "\"{}\" is not a mapping: write ANNOUNCED=REACHABLE, each as host:port or a host.",
                printable(text));
        }
        if (announced->port == 0 && reachable->port != 0) {
            return badInput("\"{}\" maps a whole host to one port: give the announced port too.", text);
        }
        if (ruleFor(map, *announced) != nullptr) {
            return badInput("\"{}\" maps an address that is already mapped.", text);
        }
        map.push_back({*announced, *reachable});
    }
    return map;
}

std::string ruleText(const AddressRule& rule) {
    const auto side = [](const Address& address) {
        const std::string text = address.toString();
        return address.port == 0 ? text.substr(0, text.rfind(':')) : text;
    };
    return side(rule.announced) + "=" + side(rule.reachable);
}

Address reachableAddress(const AddressMap& map, const Address& announced) {
    const AddressRule* exact = ruleFor(map, announced);
    const AddressRule* rule = exact != nullptr ? exact : ruleFor(map, {announced.host, 0});
    if (rule == nullptr) {
        return announced;
    }
    return {rule->reachable.host, rule->reachable.port != 0 ? rule->reachable.port : announced.port};
}

} // namespace slotscope
