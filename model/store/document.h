#pragma once

#include "cluster/slot_set.h"
#include "cluster/time.h"

#include <QJsonArray>
#include <QJsonObject>

#include <filesystem>
#include <optional>
#include <stdexcept>

namespace slotscope {

inline constexpr qint64 kMaxFileBytes = qint64{256} << 20U;

/// A kind of JSON file. Its `format` field is "slotscope-NAME".
struct Format {
    std::string_view name;
    int version = 1;
};

/// A value in a stored file. Each accessor throws Damaged, with the field's path, if the value is not of its
/// kind.
class Field {
public:
    struct Damaged : std::runtime_error {
        using std::runtime_error::runtime_error;
    };

    Field(QJsonValue value, std::string path) : m_value(std::move(value)), m_path(std::move(path)) {}

    Field operator[](const char* name) const;
    std::vector<Field> items() const;
    template <class Convert>
    auto list(Convert convert) const {
        std::vector<std::invoke_result_t<Convert, const Field&>> values;
        std::ranges::transform(items(), std::back_inserter(values), convert);
        return values;
    }
    bool isNull() const { return m_value.isNull() || m_value.isUndefined(); }
    /// Without control characters, which a terminal would obey.
    std::string text() const;
    /// The lines of a text, as they were stored.
    std::string rawText() const;
    bool flag() const;
    double number() const;
    int integer(int lowest, int highest) const;
    std::optional<double> figure() const { return isNull() ? std::nullopt : std::optional(number()); }
    /// An array of numbers, with NaN for each null.
    std::vector<double> numbers(std::size_t count) const;
    TimePoint time() const;
    Duration seconds() const;
    SlotSet slots() const;

    /// The entry of `names` that this text is, as an enumerator.
    template <class Enum, class Names>
    Enum choice(const Names& names) const {
        const auto found = std::ranges::find(names, text());
        require(found != names.end(), "is not a known name");
        return static_cast<Enum>(found - names.begin());
    }

    void require(bool condition, std::string_view complaint) const;

private:
    QJsonValue m_value;
    std::string m_path;
};

QJsonValue toJson(std::string_view text);
/// ISO 8601, in UTC, to the millisecond.
QJsonValue toJson(TimePoint time);
/// Null if unknown.
QJsonValue toJson(std::optional<double> figure);

template <class Range, class Convert>
QJsonArray toJsonArray(const Range& range, Convert convert) {
    QJsonArray array;
    for (const auto& item : range) {
        array.append(convert(item));
    }
    return array;
}

enum class Layout { Indented, Compact };

/// Adds the format's name and version, and writes atomically.
Result<> writeDocument(const std::filesystem::path& path, Format format, QJsonObject content, Layout layout);

/// Checks the size, the syntax, the format and its version. A `path` of "-" is standard input.
Result<Field> readDocument(const std::filesystem::path& path, Format format);

/// Reads a file and converts it, turning a bad field into an error that names it.
template <class Convert>
auto loadDocument(const std::filesystem::path& path, Format format, Convert convert)
    -> Result<decltype(convert(std::declval<Field>()))> {
    try {
        return readDocument(path, format).map(convert);
    } catch (const Field::Damaged& damage) {
        return badInput("{} is a damaged {}: {}.", path.string(), format.name, damage.what());
    }
}

} // namespace slotscope
