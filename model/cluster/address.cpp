#include "cluster/address.h"

#include "cluster/text.h"

#include <algorithm>

namespace slotscope {

Result<Address> Address::parse(std::string_view text) {
    constexpr int defaultPort = 6379;
    std::string_view host = trimmed(text);
    std::optional<int> port = defaultPort;
    const bool bracketed = host.starts_with('[');
    if (bracketed ? !host.ends_with(']') : std::ranges::count(host, ':') == 1) {
        const auto colon = host.rfind(':');
        port = parseNumber<int>(host.substr(colon + 1));
        host = host.substr(0, colon);
    }
    if (bracketed && host.ends_with(']')) {
        host = host.substr(1, host.size() - 2);
    }
    const bool plainHost = std::ranges::all_of(host, [](unsigned char c) {
        return std::isalnum(c) != 0 ||
               std::string_view(".-_:%").find(static_cast<char>(c)) != std::string_view::npos;
    });
    if (host.empty() || !plainHost || !port || *port < 1 || *port > 65535) {
        return badInput("\"{}\" is not an address: write host:port, with a port from 1 to 65535.",
                        printable(text));
    }
    return Address{std::string(host), *port};
}

Result<std::vector<Address>> Address::parseList(std::string_view text) {
    std::string separated(text);
    std::ranges::replace_if(
        separated, [](unsigned char c) { return std::isspace(c) != 0; }, ',');
    std::vector<Address> addresses;
    for (std::string_view rest = separated; !rest.empty();) {
        const auto word = takeUntil(rest, ',');
        const auto address = parse(word);
        if (!address && !word.empty()) {
            return passOn(address);
        }
        if (address && std::ranges::count(addresses, *address) == 0) {
            addresses.push_back(*address);
        }
    }
    return addresses.empty() ? badInput("No address was given: write host:port.")
                             : Result<std::vector<Address>>(addresses);
}

std::string Address::toString() const {
    return host.find(':') == std::string::npos ? fmt::format("{}:{}", host, port)
                                               : fmt::format("[{}]:{}", host, port);
}

std::string NodeRef::name() const {
    return address.dialable() ? address.toString() : id.substr(0, 8);
}

} // namespace slotscope
