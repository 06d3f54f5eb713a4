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

std::string ServerVersion::toString() const {
    return fmt::format("{} {}", product == Product::Redis ? "Redis" : "Valkey", fmt::join(number, "."));
}

} // namespace slotscope
