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

char tagOf(std::string_view name) {
    return static_cast<char>(name.empty() ? 0 : name.size() * 37 + name.back() + name[name.size() / 2]);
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
    m_lines.reserve(256);
    m_tags.reserve(m_lines.capacity());
    std::size_t room = kMostFieldsInSection;
    bool keysKnown = true;
    for (std::string_view rest = m_text; !rest.empty();) {
        auto line = takeUntil(rest, '\n');
        line.remove_suffix(line.ends_with('\r') ? 1 : 0);
        const auto colon = line.find(':');
        if (line.starts_with('#')) {
            room = std::min(kMostFieldsInSection, kMostFields - m_lines.size());
            // An empty node has the heading and no line under it.
            m_keys = line == "# Keyspace" ? 0 : m_keys;
        } else if (room == 0) {
            keysKnown = keysKnown && !line.starts_with("db");
        } else if (colon != std::string_view::npos && colon > 0) {
            --room;
            const auto start = static_cast<std::uint32_t>(line.data() - m_text.data());
            m_lines.push_back({start, start + static_cast<std::uint32_t>(colon),
                               start + static_cast<std::uint32_t>(line.size())});
            m_tags += tagOf(line.substr(0, colon));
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

Info::Field Info::fieldOn(const Line& line) const {
    const char* text = m_text.data();
    return {{text + line.start, text + line.colon}, {text + line.colon + 1, text + line.end}};
}

std::string_view Info::field(std::string_view name) const {
    const char tag = tagOf(name);
    for (auto index = m_tags.find(tag); index != std::string::npos; index = m_tags.find(tag, index + 1)) {
        if (const Field found = fieldOn(m_lines[index]); found.name == name) {
            return found.value;
        }
    }
    return {};
}

Figure Info::number(std::string_view name) const {
    const std::string_view text = field(name);
    // The one field where -1 has a meaning: never.
    return text == "-1" && name == "master_link_down_since_seconds" ? -1 : plausibleNumber(text);
}

std::vector<Info::Field> Info::fieldsUnder(std::string_view prefix) const {
    std::vector<Field> fields;
    for (const Line& line : m_lines) {
        if (const auto [name, value] = fieldOn(line); name.starts_with(prefix)) {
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
