#include "app/gui/connection_forms.h"

#include "app/session/saved_connections.h"
#include "link/address_map.h"

#include <algorithm>
#include <iterator>
#include <ranges>

namespace slotscope {
namespace {

Result<LiveTarget> withPasswordOf(const LiveTarget& before, LiveTarget connection) {
    Credentials& login = connection.link.credentials;
    const Profile& profile = connection.link.profile;
    if (!login.password.empty()) {
        return connection;
    }
    if (profile.password != Profile::Password::Keychain) {
        if (before.link.credentials.fromEnvironment) {
            login = {login.user, before.link.credentials.password, true};
        }
        return connection;
    }
    if (before.link.profile.password != Profile::Password::Keychain ||
        before.link.credentials.user != login.user) {
        return fail(Error::Kind::Login, "Type the password that the keychain is to keep.");
    }
    if (before.link.profile.name == profile.name) {
        return connection;
    }
    // The keychain files it under the connection's name.
    return withStoredPassword(before.link).map([&](const LinkOptions& stored) {
        login.password = stored.credentials.password;
        return connection;
    });
}

} // namespace

ConnectionForm formOf(const LiveTarget& connection) {
    ConnectionForm form{
        fmt::format("{}", fmt::join(connection.seeds | std::views::transform(&Address::toString), ", ")),
        {},
        connection.link};
    std::ranges::transform(connection.link.map, std::back_inserter(form.mapRules), ruleText);
    form.link.map.clear();
    if (form.link.credentials.fromEnvironment) {
        form.link.credentials = {form.link.credentials.user};
    }
    return form;
}

ConnectionForm formToMap(const LiveTarget& connection, const std::vector<Address>& announced) {
    ConnectionForm form = formOf(connection);
    const Address& seed = connection.seeds.front();
    for (const Address& address : announced) {
        if (std::ranges::count(connection.link.map, address, &AddressRule::announced) > 0) {
            continue;
        }
        const bool guessable = address.host != seed.host && address.port != seed.port &&
                               std::ranges::count(announced, address.port, &Address::port) == 1;
        form.mapRules.push_back(address.toString() + "=" +
                                (guessable ? Address{seed.host, address.port}.toString() : ""));
    }
    return form;
}

Result<LiveTarget> readForm(const ConnectionForm& form, const LiveTarget& before) {
    if (form.addresses.empty() || form.addresses.starts_with('@')) {
        return badInput("Type the address of any node, such as 10.0.0.5:6379.");
    }
    const auto target = parseTarget(form.addresses, form.link);
    if (!target) {
        return passOn(target);
    }
    if (!std::holds_alternative<LiveTarget>(*target)) {
        return badInput("A connection's address is host:port or a URL, not a demo or a file.");
    }
    return parseAddressMap(form.mapRules).and_then([&](const AddressMap& map) {
        LiveTarget connection = std::get<LiveTarget>(*target);
        LinkOptions& link = connection.link;
        link.map = map;
        if (link.profile.password == Profile::Password::None && !link.credentials.password.empty()) {
            link.profile.password = Profile::Password::Ask; // it came in the URL
        }
        return withPasswordOf(before, connection);
    });
}

Result<std::string> saveInPlaceOf(const LiveTarget& before, const LiveTarget& connection) {
    const std::string& name = connection.link.profile.name;
    const std::string& oldName = before.link.profile.name;
    if (name != oldName && findConnection(name)) {
        return badInput("Another connection is saved as {}. Choose a different name.", name);
    }
    return saveConnection(connection).map([&](const std::string& note) {
        return name == oldName || oldName.empty() ? note : note + removeConnection(oldName).value_or("");
    });
}

} // namespace slotscope
