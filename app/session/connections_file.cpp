#include "app/session/connections_file.h"

#include "app/session/connection_flags.h"
#include "link/address_map.h"
#include "link/ssh_tunnel.h"
#include "store/document.h"

#include <QRegularExpression>

namespace slotscope {
namespace {

constexpr Format kConnectionsFormat{"connections", 1};

LiveTarget connectionFrom(const Field& item) {
    const auto checked = [](const Field& field, auto result) {
        field.require(result.has_value(), result ? "" : "is wrong (" + result.error().message + ")");
        return *result;
    };
    LiveTarget connection{
        item["seeds"].list([&](const Field& seed) { return checked(seed, Address::parse(seed.text())); })};
    LinkOptions& link = connection.link;
    link.profile = {item["name"].text(), item["colour"].text(), item["read_only"].flag(),
                    item["password"].choice<Profile::Password>(kPasswordSources)};
    link.credentials.user = item["user"].text();
    const double seconds = item["timeout"].number();
    item["timeout"].require(seconds >= kShortestTimeoutSeconds && seconds <= kLongestTimeoutSeconds,
                            "is out of range");
    link.timeout = fromSeconds(seconds);
    if (const Field tls = item["tls"]; !tls.isNull()) {
        link.tls = {true,
                    tls["cacert"].text(),
                    tls["cert"].text(),
                    tls["key"].text(),
                    tls["sni"].text(),
                    tls["insecure"].flag()};
    }
    if (const Field ssh = item["ssh"]; !ssh.isNull()) {
        link.ssh = {ssh["destination"].text(), ssh["config"].text()};
    }
    link.map = checked(item["map"], parseAddressMap(item["map"].list(std::mem_fn(&Field::text))));
    return checked(item, validateConnection(connection).map([&] { return connection; }));
}

QJsonObject connectionJson(const LiveTarget& connection) {
    const LinkOptions& link = connection.link;
    const QJsonObject tls{{"cacert", toJson(link.tls.caFile)},
                          {"cert", toJson(link.tls.certFile)},
                          {"key", toJson(link.tls.keyFile)},
                          {"sni", toJson(link.tls.serverName)},
                          {"insecure", link.tls.insecure}};
    const QJsonObject ssh{{"destination", toJson(link.ssh.destination)},
                          {"config", toJson(link.ssh.configFile)}};
    return {
        {"name", toJson(link.profile.name)},
        {"seeds", toJsonArray(connection.seeds, [](const Address& seed) { return toJson(seed.toString()); })},
        {"colour", toJson(link.profile.colour)},
        {"read_only", link.profile.readOnly},
        {"user", toJson(link.credentials.user)},
        {"password", kPasswordSources.at(static_cast<std::size_t>(link.profile.password))},
        {"timeout", toSeconds(link.timeout)},
        {"tls", link.tls.enabled ? QJsonValue(tls) : QJsonValue()},
        {"ssh", link.ssh.destination.empty() ? QJsonValue() : QJsonValue(ssh)},
        {"map", toJsonArray(link.map, [](const AddressRule& rule) { return toJson(ruleText(rule)); })}};
}

} // namespace

Result<> validateConnection(const LiveTarget& connection) {
    static const QRegularExpression name(QRegularExpression::anchoredPattern(R"(\w[\w.-]{0,63})"));
    const Profile& profile = connection.link.profile;
    if (!name.match(QString::fromStdString(profile.name)).hasMatch()) {
        return badInput("A connection's name has up to 64 letters, digits, dots, hyphens and underscores.");
    }
    if (!profile.colour.empty() && std::ranges::count(kConnectionColours, profile.colour) == 0) {
        return badInput("A connection's colour is one of {}.", fmt::join(kConnectionColours, ", "));
    }
    if (connection.seeds.empty()) {
        return badInput("A connection needs an address.");
    }
    return connection.link.ssh.destination.empty()
               ? Result<>()
               : sshTargetArguments(connection.link.ssh).map([](const QStringList&) {});
}

Result<std::vector<LiveTarget>> readConnections(const std::filesystem::path& path) {
    if (std::error_code error; !std::filesystem::exists(path, error)) {
        return {};
    }
    return loadDocument(path, kConnectionsFormat,
                        [](const Field& root) { return root["connections"].list(connectionFrom); });
}

Result<> writeConnections(const std::filesystem::path& path, const std::vector<LiveTarget>& connections) {
    return writeDocument(path, kConnectionsFormat,
                         {{"connections", toJsonArray(connections, connectionJson)}}, Layout::Indented);
}

} // namespace slotscope
