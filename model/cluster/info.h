#pragma once

#include "cluster/server_version.h"
#include "cluster/units.h"

#include <span>
#include <string>
#include <vector>

namespace slotscope {

/// A node's reply to INFO, indexed by field name.
class Info {
public:
    struct Field {
        std::string_view name;
        std::string_view value;

        /// One number from a value such as `keys=96,expires=1`.
        Figure part(std::string_view partName) const;
    };

    explicit Info(std::string text);
    Info(const Info&) = delete;
    Info& operator=(const Info&) = delete;

    const std::string& text() const { return m_text; }
    /// Empty if absent.
    std::string_view field(std::string_view name) const;
    Figure number(std::string_view name) const;
    /// The fields whose names start with `prefix`, with that taken off.
    std::vector<Field> fieldsUnder(std::string_view prefix) const;

    ServerVersion version() const;
    /// In all databases.
    Figure keys() const { return m_keys; }
    /// The databases that hold keys.
    const std::vector<int>& databases() const { return m_databases; }
    Figure usedMemory() const { return number("used_memory"); }
    /// Unknown where there is no limit.
    Figure maxMemory() const;
    /// The memory that `maxmemory` is compared with.
    Figure limitedMemory() const;
    /// What the keys take, with their tables but without the server's own start-up memory and buffers.
    Figure keyMemory() const;

private:
    /// A field, by its place in the text. Thousands of replies are held at once, so it is kept small.
    struct Line {
        std::uint32_t start = 0;
        std::uint32_t colon = 0;
        std::uint32_t end = 0;
    };

    Field fieldOn(const Line& line) const;

    std::string m_text;
    std::vector<Line> m_lines;
    std::string m_tags; ///< a byte of each name's hash, so that a lookup reads little else
    Figure m_keys;
    std::vector<int> m_databases;
};

} // namespace slotscope
