#pragma once

#include <array>
#include <string>
#include <string_view>

namespace slotscope {

enum class Product { Redis, Valkey };

struct ServerVersion {
    Product product = Product::Redis;
    std::array<int, 3> number{};

    static ServerVersion parse(Product product, std::string_view text);

    bool atLeast(Product wanted, int major, int minor = 0) const;
    bool hasSlotStats() const { return atLeast(Product::Redis, 8, 2) || atLeast(Product::Valkey, 8); }
    bool hasAtomicMigration() const { return atLeast(Product::Redis, 8, 4) || atLeast(Product::Valkey, 9); }
    /// Whether this server can RESTORE what `source` dumps.
    bool takesKeysFrom(const ServerVersion& source) const;
    /// "Valkey 9.1.0"
    std::string toString() const;
    bool operator==(const ServerVersion&) const = default;
};

} // namespace slotscope
