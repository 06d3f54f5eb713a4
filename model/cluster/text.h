#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>

namespace slotscope {

/// The whole of `text` as a number.
template <class T>
std::optional<T> parseNumber(std::string_view text) {
    T value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

/// Removes from `text`, and returns, what stands before the next `separator`.
inline std::string_view takeUntil(std::string_view& text, char separator) {
    const auto end = text.find(separator);
    const auto taken = text.substr(0, end);
    text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
    return taken;
}

std::string_view trimmed(std::string_view text);
std::string lowerCase(std::string_view text);
std::string upperCase(std::string_view text);

/// Bytes from a server or a user, made safe for a terminal or a label: other than printable ASCII, `\xNN`.
std::string printable(std::string_view bytes);

} // namespace slotscope
