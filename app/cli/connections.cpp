#include "app/cli/command.h"
#include "app/session/password.h"
#include "app/session/saved_connections.h"
#include "store/text_table.h"

#include <ranges>

namespace slotscope {
namespace {

ExitStatus printOutcome(Console& console, const std::string& outcome, const std::string& note) {
    console.out << outcome << '\n';
    console.err << note << (note.empty() ? "" : "\n");
    return ExitStatus::Done;
}

class ConnectionAddCommand : public CliCommand {
    Arguments declare(Arguments& parent) override {
        Arguments arguments = parent.subcommand("add", "Save a connection, to be used as @NAME");
        arguments.required("NAME", m_profile.name, "Letters, digits, dots, hyphens and underscores");
        arguments.required("TARGET", m_target, "host:port[,host:port...], or a URL");
        declareConnection(arguments, m_flags);
        arguments.flag("--keychain", m_keychain,
                       "Keep the password in the system keychain; with --askpass it is asked for each time",
                       "--askpass");
        arguments.option("--colour", m_profile.colour, "The colour of its environment",
                         {kConnectionColours.begin(), kConnectionColours.end()});
        arguments.flag("--read-only", m_profile.readOnly, "Never apply a plan or run MONITOR through it");
        arguments.flag("--replace", m_replace, "Replace the connection of that name");
        return arguments;
    }

    Result<ExitStatus> run(Console& console) override {
        if (!m_replace && findConnection(m_profile.name)) {
            return badInput("{} is already saved: use --replace.", m_profile.name);
        }
        auto target = m_flags.options().and_then(
            [this](const LinkOptions& link) { return parseTarget(m_target, link); });
        if (!target) {
            return passOn(target);
        }
        auto* connection = std::get_if<LiveTarget>(&*target);
        if (connection == nullptr || !connection->link.profile.name.empty()) {
            return badInput("Only addresses or a URL can be saved.");
        }
        connection->link.profile = m_profile;
        return validateConnection(*connection)
            .and_then([&] { return choosePassword(connection->link, console); })
            .and_then([&] { return saveConnection(*connection); })
            .map([&](const std::string& note) {
                return printOutcome(console, fmt::format("Saved @{}.", m_profile.name), note);
            });
    }

    Result<> choosePassword(LinkOptions& link, Console& console) const {
        Credentials& login = link.credentials;
        if (m_flags.askPassword()) {
            link.profile.password = Profile::Password::Ask;
        } else if (m_keychain || (!login.password.empty() && !login.fromEnvironment)) {
            link.profile.password = Profile::Password::Keychain;
            if (login.password.empty()) {
                login.password = askPassword(console.in, console.err);
            }
            if (login.password.empty()) {
                return badInput("No password was given, so nothing was saved.");
            }
        }
        return {};
    }

    std::string m_target;
    ConnectionFlags m_flags;
    Profile m_profile;
    bool m_keychain = false;
    bool m_replace = false;
};

class ConnectionListCommand : public CliCommand {
    Arguments declare(Arguments& parent) override {
        return parent.subcommand("list", "List the saved connections");
    }

    Result<ExitStatus> run(Console& console) override {
        return listConnections().map([&](const std::vector<LiveTarget>& connections) {
            if (connections.empty()) {
                return printOutcome(console, "No connections are saved.", "");
            }
            Table table({"NAME", "SEEDS", "USER", "PASSWORD", "COLOUR", ""}, "llllll");
            for (const auto& [seeds, link] : connections) {
                table.add({"@" + link.profile.name,
                           fmt::to_string(fmt::join(seeds | std::views::transform(&Address::toString), ",")),
                           link.credentials.user,
                           kPasswordSources.at(static_cast<std::size_t>(link.profile.password)),
                           link.profile.colour, features(link)});
            }
            table.print(console.out);
            return ExitStatus::Done;
        });
    }

    static std::string features(const LinkOptions& link) {
        std::vector<std::string> words;
        if (link.profile.readOnly) {
            words.emplace_back("read-only");
        }
        if (link.tls.enabled) {
            words.emplace_back(link.tls.insecure ? "unverified TLS" : "TLS");
        }
        if (!link.ssh.destination.empty()) {
            words.push_back("through " + link.ssh.destination);
        }
        if (!link.map.empty()) {
            words.push_back(counted(std::ssize(link.map), "mapped address", "mapped addresses"));
        }
        return fmt::to_string(fmt::join(words, ", "));
    }
};

class ConnectionRemoveCommand : public CliCommand {
    Arguments declare(Arguments& parent) override {
        Arguments arguments = parent.subcommand("remove", "Remove a saved connection and its password");
        arguments.required("NAME", m_name, "Its name");
        return arguments;
    }

    Result<ExitStatus> run(Console& console) override {
        const std::string name = m_name.substr(m_name.starts_with('@') ? 1 : 0);
        return removeConnection(name).map([&](const std::string& note) {
            return printOutcome(console, fmt::format("Removed @{}.", name), note);
        });
    }

    std::string m_name;
};

} // namespace

std::unique_ptr<CliCommand> makeConnectionAddCommand() {
    return std::make_unique<ConnectionAddCommand>();
}

std::unique_ptr<CliCommand> makeConnectionListCommand() {
    return std::make_unique<ConnectionListCommand>();
}

std::unique_ptr<CliCommand> makeConnectionRemoveCommand() {
    return std::make_unique<ConnectionRemoveCommand>();
}

} // namespace slotscope
