#include "cluster/info.h"

#include "cluster/text.h"

#include <algorithm>

namespace slotscope {
namespace {

// Scripts can invent error codes without end, and every lookup passes them all.
constexpr std::size_t kMostFieldsInSection = 16'384;
constexpr std::size_t kMostFields = 4 * kMostFieldsInSection;

/// INFO has counts and sizes. One that is negative, or has wrapped around, is unknown.
Figure plausibleNumber(std::string_view text) {
    const auto value = parseNumber<double>(text);
    return value >= 0 && value < 1e18 ? value : std::nullopt;
}

} // namespace

Figure Info::Field::part(std::string_view partName) const {
    for (auto rest = value; !rest.empty();) {
        auto pair = takeUntil(rest, ',');
        if (takeUntil(pair, '=') == partName) {
            return plausibleNumber(pair);
        }
    }
    return std::nullopt;
}

Info::Info(std::string text) : m_text(std::move(text)) {
    m_fields.reserve(256);
    std::size_t room = kMostFieldsInSection;
    bool keysKnown = true;
    for (std::string_view rest = m_text; !rest.empty();) {
        auto line = takeUntil(rest, '\n');
        line.remove_suffix(line.ends_with('\r') ? 1 : 0);
        const auto colon = line.find(':');
        if (line.starts_with('#')) {
            room = std::min(kMostFieldsInSection, kMostFields - m_fields.size());
            // An empty node has the heading and no line under it.
            m_keys = line == "# Keyspace" ? 0 : m_keys;
        } else if (room == 0) {
            keysKnown = keysKnown && !line.starts_with("db");
        } else if (colon != std::string_view::npos) {
            --room;
            m_fields.push_back({line.substr(0, colon), line.substr(colon + 1)});
        }
    }
    for (const Field& database : fieldsUnder("db")) {
        if (const auto index = parseNumber<int>(database.name)) {
            const Figure keys = database.part("keys");
            m_databases.push_back(*index);
            m_keys = m_keys.value_or(0) + keys.value_or(0);
            keysKnown = keysKnown && keys;
        }
    }
    // A node that is loading counts only the keys that it has read so far.
    if (!keysKnown || field("loading") == "1") {
        m_keys.reset();
    }
}

std::string_view Info::field(std::string_view name) const {
    if (name.empty()) {
        return {};
    }
    // Many names are of one length, and nearly all of those differ in their last letter.
    const auto found = std::ranges::find_if(m_fields, [&](const Field& field) {
        return field.name.size() == name.size() && field.name.ends_with(name.back()) && field.name == name;
    });
    return found == m_fields.end() ? std::string_view() : found->value;
}

Figure Info::number(std::string_view name) const {
    const std::string_view text = field(name);
    // The one field where -1 has a meaning: never.
    return text == "-1" && name == "master_link_down_since_seconds" ? -1 : plausibleNumber(text);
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
