#include "cluster/server_version.h"

#include "cluster/text.h"

#include <fmt/format.h>

namespace slotscope {

ServerVersion ServerVersion::parse(Product product, std::string_view text) {
    ServerVersion version{product};
    for (int& part : version.number) {
        part = parseNumber<int>(takeUntil(text, '.')).value_or(0);
    }
    return version;
}

bool ServerVersion::atLeast(Product wanted, int major, int minor) const {
    return product == wanted && number >= std::array{major, minor, 0};
}

bool ServerVersion::takesKeysFrom(const ServerVersion& source) const {
    // Redis 7.2 and Valkey 7.2 to 8 share a dump format; since then each has its own. Past that fork any
    // feature release may raise it, so only the same release or a later one will do.
    const auto sharedFormat = [](const ServerVersion& v) {
        return v.atLeast(Product::Redis, 7, 2) || v.product == Product::Valkey ? 11
               : v.atLeast(Product::Redis, 7)                                  ? 10
                                                                               : 9;
    };
    if (source.atLeast(Product::Redis, 7, 4) || source.atLeast(Product::Valkey, 9)) {
        return atLeast(source.product, source.number[0], source.number[1]);
    }
    return sharedFormat(*this) >= sharedFormat(source);
}

std::string ServerVersion::toString() const {
    return fmt::format("{} {}", product == Product::Redis ? "Redis" : "Valkey", fmt::join(number, "."));
}

} // namespace slotscope
