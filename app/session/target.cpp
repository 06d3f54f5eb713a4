#include "app/session/target.h"

#include "app/session/saved_connections.h"
#include "cluster/text.h"

#include <QUrl>

namespace slotscope {
namespace {

// No message here quotes the text: a URL can hold a password.
Result<Target> parseUrl(std::string_view text, LinkOptions link) {
    const QUrl url(QString::fromUtf8(QByteArrayView(text)));
    const bool secure = url.scheme() == "rediss" || url.scheme() == "valkeys";
    link.tls.enabled |= secure;
    // An international name in its ASCII form, which is the only one that an address can be saved in.
    const QString host = url.host().contains(':') ? url.host() : url.host(QUrl::EncodeUnicode);
    const Address seed{host.toStdString(), url.port(6379)};
    if (!url.isValid() || Address::parse(seed.toString()) != seed || url.hasFragment() ||
        url.path().contains('@') || url.query().contains('@') ||
        (!secure && url.scheme() != "redis" && url.scheme() != "valkey")) {
        return badInput("That is not a usable URL: write redis://[user[:password]@]host:port, and "
                        "percent-encode any / ? # or @ in the password.");
    }
    if (!url.userName().isEmpty()) {
        link.credentials.user = url.userName().toStdString();
    }
    if (!url.password().isEmpty()) {
        link.credentials = {link.credentials.user, url.password().toStdString()};
    }
    return LiveTarget{{seed}, std::move(link)};
}

/// Removes `twin:` or `twin+N:`, and returns N. A host called twin, with its port, is left alone.
std::optional<int> takeTwinPrefix(std::string_view& text) {
    std::string_view rest = text;
    const std::string_view prefix = takeUntil(rest, ':');
    if ((prefix != "twin" && !prefix.starts_with("twin+")) || prefix == text || parseNumber<int>(rest)) {
        return std::nullopt;
    }
    text = rest;
    return prefix == "twin" ? 0 : parseNumber<int>(prefix.substr(5)).value_or(-1);
}

bool namesFile(std::string_view text) {
    std::error_code error;
    const bool looksLikePath =
        text.find('/') != std::string_view::npos ||
        std::ranges::any_of(std::array{".json", ".conf", ".txt", ".sqlite"},
                            [&](const char* suffix) { return lowerCase(text).ends_with(suffix); });
    // A mistyped URL must not be echoed as a missing file.
    return text == "-" || std::filesystem::is_regular_file(text, error) ||
           (looksLikePath && text.find('@') == std::string_view::npos);
}

} // namespace

Result<Target> parseTarget(std::string_view text, const LinkOptions& link) {
    if (text.find(" connected") != std::string_view::npos && text.find("master") != std::string_view::npos) {
        return PastedTarget{std::string(text)};
    }
    text = trimmed(text);
    if (const auto spares = takeTwinPrefix(text)) {
        if (std::string_view inner = trimmed(text);
            *spares < 0 || *spares > kMaxNodes || takeTwinPrefix(inner)) {
            return badInput("Write twin:TARGET, or twin+N:TARGET for N spare nodes, at most {}.", kMaxNodes);
        }
        return parseTarget(text, link).map([&](Target original) -> Target {
            return TwinTarget{std::make_shared<Target>(std::move(original)), *spares};
        });
    }
    if (text.find("://") != std::string_view::npos) {
        return parseUrl(text, link);
    }
    if (text == "demo" || (text.starts_with("demo:") && !parseNumber<int>(text.substr(5)))) {
        return loadScenario(text == "demo" ? "feature-store" : text.substr(5));
    }
    if (text.starts_with('@')) {
        return findConnection(text.substr(1), link);
    }
    if (namesFile(text)) {
        return FileTarget{text};
    }
    if (text.find('@') != std::string_view::npos) {
        return badInput("An address cannot hold an @: to give a user and a password, write "
                        "redis://user:password@host:port.");
    }
    return Address::parseList(text).map([&](std::vector<Address> seeds) -> Target {
        return LiveTarget{std::move(seeds), link};
    });
}

} // namespace slotscope
