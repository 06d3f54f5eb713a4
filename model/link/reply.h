#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace slotscope {

/// A command's name and arguments, as bytes.
using Command = std::vector<std::string>;
using Pipeline = std::vector<Command>;

/// A RESP2 value.
struct Reply {
    enum class Type : std::uint8_t { Nil, Status, Error, Integer, Bulk, Array };
    Type type = Type::Nil;
    std::int64_t integer = 0;
    std::string text;
    std::vector<Reply> elements;

    static Reply status(std::string text) { return {.type = Type::Status, .text = std::move(text)}; }
    static Reply error(std::string text) { return {.type = Type::Error, .text = std::move(text)}; }
    static Reply number(std::int64_t value) { return {.type = Type::Integer, .integer = value}; }
    static Reply bulk(std::string bytes) { return {.type = Type::Bulk, .text = std::move(bytes)}; }
    static Reply array(std::vector<Reply> elements) {
        return {.type = Type::Array, .elements = std::move(elements)};
    }

    bool isError() const { return type == Type::Error; }
    bool isInteger() const { return type == Type::Integer; }
    bool isArray() const { return type == Type::Array; }
    /// An error that starts with `code`, such as "NOPERM".
    bool isError(std::string_view code) const { return isError() && text.starts_with(code); }
    /// The command is denied, renamed or unknown, so asking again will not help.
    bool isRefusal() const;

    /// An array's element; nil past its end, so that a short reply needs no check of its own.
    const Reply& operator[](std::size_t index) const;
    /// The value after `name` in a flat list of names and values; nil if absent.
    const Reply& field(std::string_view name) const;

    bool operator==(const Reply&) const = default;
};

using Replies = std::vector<Reply>;

} // namespace slotscope
