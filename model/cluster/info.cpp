#include "cluster/info.h"

#include "cluster/text.h"

#include <algorithm>
#include <cmath>

namespace slotscope {
namespace {

/// A server counts in 64 bits. Anything larger is damage, and its sums would not be finite.
Figure serverNumber(std::string_view text) {
    const auto value = parseNumber<double>(text);
    return value && std::abs(*value) <= 0x1p64 ? value : std::nullopt;
}

} // namespace

Figure Info::Field::part(std::string_view partName) const {
    for (auto rest = value; !rest.empty();) {
        auto pair = takeUntil(rest, ',');
        if (takeUntil(pair, '=') == partName) {
            return serverNumber(pair);
        }
    }
    return std::nullopt;
}

Info::Info(std::string text) : m_text(std::move(text)) {
    m_fields.reserve(256);
    for (std::string_view rest = m_text; !rest.empty();) {
        auto line = takeUntil(rest, '\n');
        line.remove_suffix(line.ends_with('\r') ? 1 : 0);
        if (line == "# Keyspace") {
            m_keys = 0; // an empty node has the heading and no line under it
        } else if (const auto colon = line.find(':');
                   colon != std::string_view::npos && line.front() != '#') {
            m_fields.push_back({line.substr(0, colon), line.substr(colon + 1)});
        }
    }
    for (const Field& database : fieldsUnder("db")) {
        const auto index = parseNumber<int>(database.name);
        if (const Figure keys = database.part("keys"); index && keys) {
            m_databases.push_back(*index);
            m_keys = m_keys.value_or(0) + *keys;
        }
    }
}

std::string_view Info::field(std::string_view name) const {
    const auto found = std::ranges::find(m_fields, name, &Field::name);
    return found == m_fields.end() ? std::string_view() : found->value;
}

Figure Info::number(std::string_view name) const {
    return serverNumber(field(name));
}

std::vector<Info::Field> Info::fieldsUnder(std::string_view prefix) const {
    std::vector<Field> fields;
    for (const auto& [name, value] : m_fields) {
        if (name.starts_with(prefix)) {
            fields.push_back({name.substr(prefix.size()), value});
        }
    }
    return fields;
}

ServerVersion Info::version() const {
    // Valkey keeps `redis_version` frozen at 7.2.4.
    const auto valkey = field("valkey_version");
    return valkey.empty() ? ServerVersion::parse(Product::Redis, field("redis_version"))
                          : ServerVersion::parse(Product::Valkey, valkey);
}

Figure Info::maxMemory() const {
    const Figure limit = number("maxmemory");
    return limit > 0 ? limit : std::nullopt;
}

Figure Info::limitedMemory() const {
    const Figure used = usedMemory();
    return used ? Figure(*used - number("mem_not_counted_for_evict").value_or(0)) : std::nullopt;
}

Figure Info::keyMemory() const {
    Figure memory = usedMemory();
    if (!memory) {
        return std::nullopt;
    }
    for (const auto* overhead :
         {"used_memory_startup", "mem_replication_backlog", "mem_clients_slaves", "mem_clients_normal",
          "mem_cluster_links", "mem_aof_buffer", "used_memory_scripts"}) {
        *memory -= number(overhead).value_or(0);
    }
    return m_keys == 0 ? 0 : std::max(0.0, *memory);
}

} // namespace slotscope
