#include "widgets/connect/app_words.h"

#include "widgets/parts/text.h"

#include <QRegularExpression>

#include <array>
#include <utility>

namespace slotscope {

QString inAppWords(std::string_view message) {
    static const QRegularExpression mapAdvice(" For each, add --map .*");
    static constexpr std::array kFields{
        std::pair("use --tls", "tick “Use TLS”,"), std::pair("or rediss://", "or write rediss://"),
        std::pair("with --", "under --"),          std::pair("--cacert", "“CA file”"),
        std::pair("--cert", "“Certificate”"),      std::pair("--key", "“Private key”"),
        std::pair("--sni", "“Server name”"),       std::pair("--ssh-config", "“SSH config”"),
        std::pair("--ssh", "“SSH host”")};
    QString text = qs(message).replace(mapAdvice, " Map each to an address that you can reach.");
    for (const auto& [option, field] : kFields) {
        text.replace(option, field);
    }
    return text;
}

} // namespace slotscope
