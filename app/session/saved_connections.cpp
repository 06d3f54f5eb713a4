#include "app/session/saved_connections.h"

#include "app/session/keychain.h"
#include "link/connection_trial.h"

#include <QFileInfo>
#include <QLockFile>
#include <QStandardPaths>

#include <ranges>

namespace slotscope {
namespace {

using Connections = std::vector<LiveTarget>;

const std::string& savedName(const LiveTarget& connection) {
    return connection.link.profile.name;
}

tl::unexpected<Error> noSuchConnection(const Connections& connections) {
    // What was typed is not quoted: it may be the tail of a URL, or a password.
    return connections.empty()
               ? badInput("There are no saved connections: add one with slotscope-cli connection add.")
               : badInput("No connection of that name is saved. These are: {}.",
                          fmt::join(connections | std::views::transform(savedName), ", "));
}

/// Reads, changes and writes the file, while other programs wait.
Result<std::string> editConnections(const std::function<Result<std::string>(Connections&)>& edit) {
    const std::filesystem::path path = connectionsFile();
    std::error_code ignored;
    std::filesystem::create_directories(path.parent_path(), ignored);
    QLockFile lock(QString::fromStdString(path.string() + ".lock"));
    if (!lock.tryLock(5s)) {
        return badInput("Cannot change {}: {}.", path.string(),
                        lock.error() == QLockFile::LockFailedError ? "another program is changing it"
                                                                   : "its folder cannot be written");
    }
    return readConnections(path).and_then([&](Connections connections) {
        return edit(connections).and_then([&](const std::string& note) {
            std::ranges::sort(connections, {}, savedName);
            return writeConnections(path, connections).map([&] { return note; });
        });
    });
}

std::string forgetPassword(const Profile& profile) {
    const auto erased =
        profile.password == Profile::Password::Keychain ? keychain::erase(profile.name) : Result<>();
    return erased ? ""
                  : fmt::format("The password of {} may still be in the keychain ({}).", profile.name,
                                erased.error().message);
}

void overrideOptions(LinkOptions& link, const LinkOptions& given) {
    const auto take = [](auto& value, const auto& wanted, const auto& unset) {
        value = wanted != unset ? wanted : value;
    };
    const LinkOptions unset;
    if (given.credentials.user != unset.credentials.user && given.credentials.user != link.credentials.user) {
        link.credentials.user = given.credentials.user;
        link.profile.password = Profile::Password::None; // the stored one is another user's
    }
    link.credentials.password = given.credentials.password;
    link.credentials.fromEnvironment = given.credentials.fromEnvironment;
    take(link.timeout, given.timeout, unset.timeout);
    link.tls.enabled |= given.tls.enabled;
    link.tls.insecure |= given.tls.insecure;
    for (const auto field :
         {&TlsOptions::caFile, &TlsOptions::certFile, &TlsOptions::keyFile, &TlsOptions::serverName}) {
        take(link.tls.*field, given.tls.*field, "");
    }
    take(link.ssh.destination, given.ssh.destination, "");
    take(link.ssh.configFile, given.ssh.configFile, "");
    take(link.map, given.map, unset.map);
}

} // namespace

std::filesystem::path connectionsFile() {
    return (QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) +
            "/slotscope/connections.json")
        .toStdString();
}

Result<Connections> listConnections() {
    return readConnections(connectionsFile());
}

Result<LiveTarget> findConnection(std::string_view name, const LinkOptions& overrides) {
    return listConnections().and_then([&](Connections connections) -> Result<LiveTarget> {
        const auto found = std::ranges::find(connections, name, savedName);
        if (found == connections.end()) {
            return noSuchConnection(connections);
        }
        overrideOptions(found->link, overrides);
        return *found;
    });
}

Result<std::string> saveConnection(LiveTarget connection) {
    if (const auto valid = validateConnection(connection); !valid) {
        return passOn(valid);
    }
    LinkOptions& link = connection.link;
    for (std::string* path :
         {&link.tls.caFile, &link.tls.certFile, &link.tls.keyFile, &link.ssh.configFile}) {
        if (!path->empty()) {
            *path = QFileInfo(QString::fromStdString(*path)).absoluteFilePath().toStdString();
        }
    }
    return editConnections([&](Connections& connections) {
        std::string note;
        if (link.profile.password == Profile::Password::Keychain && !link.credentials.password.empty()) {
            if (const auto stored = keychain::write(link.profile.name, link.credentials.password); !stored) {
                link.profile.password = Profile::Password::Ask;
                note = fmt::format("The password will be asked for each time, as no keychain took it ({}).",
                                   stored.error().message);
            }
        }
        if (const auto old = std::ranges::find(connections, link.profile.name, savedName);
            old != connections.end()) {
            if (note.empty() && link.profile.password != Profile::Password::Keychain) {
                note = forgetPassword(old->link.profile);
            }
            connections.erase(old);
        }
        connections.push_back(connection);
        return note;
    });
}

Result<std::string> removeConnection(std::string_view name) {
    return editConnections([&](Connections& connections) -> Result<std::string> {
        const auto found = std::ranges::find(connections, name, savedName);
        if (found == connections.end()) {
            return noSuchConnection(connections);
        }
        std::string note = forgetPassword(found->link.profile);
        connections.erase(found);
        return note;
    });
}

Result<LinkOptions> withStoredPassword(LinkOptions link) {
    Credentials& login = link.credentials;
    std::string trouble;
    if (link.profile.password == Profile::Password::Keychain &&
        (login.password.empty() || login.fromEnvironment)) {
        if (const auto stored = keychain::read(link.profile.name)) {
            login = {login.user, *stored};
        } else {
            trouble = fmt::format("The keychain gave none ({}), and ", stored.error().message);
        }
    }
    if (link.profile.password != Profile::Password::None && login.password.empty()) {
        return fail(Error::Kind::Login, "{}{} requires a password.", trouble, link.profile.name);
    }
    return link;
}

Result<ConnectionReport> testConnection(const LiveTarget& connection, Access access) {
    return withStoredPassword(connection.link).map([&](const LinkOptions& link) {
        return tryConnection(connection.seeds, link, access);
    });
}

Origin originOf(const LiveTarget& connection) {
    const Profile& profile = connection.link.profile;
    const std::string seed = connection.seeds.front().toString();
    return {.kind = Origin::Kind::Live,
            .name = profile.name.empty() ? seed : profile.name,
            .seed = seed,
            .colour = profile.colour,
            .readOnly = profile.readOnly};
}

Check readOnlyCheck(const Origin& origin) {
    return {"read-only", Check::Verdict::Failed,
            fmt::format("{} is a read-only connection, on which no plan is checked or applied.", origin.name),
            "Use a connection that is not read-only."};
}

} // namespace slotscope
