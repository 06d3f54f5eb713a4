#pragma once

#include "cluster/slot_set.h"
#include "cluster/time.h"

#include <QJsonArray>
#include <QJsonObject>

#include <filesystem>
#include <functional>
#include <optional>
#include <stdexcept>

namespace slotscope {

inline constexpr qint64 kMaxFileBytes = qint64{256} << 20U;

/// A kind of JSON file. Its `format` field is "slotscope-NAME".
struct Format {
    std::string_view name;
    int version = 1;
    std::string_view noun = name; ///< in messages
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
    /// Nothing for a null, or for a field that an earlier version lacks.
    template <class Convert>
    auto ifGiven(Convert convert) const {
        return isNull() ? std::nullopt : std::optional(std::invoke(convert, *this));
    }
    bool isNull() const { return m_value.isNull() || m_value.isUndefined(); }
    /// Without control characters, which a terminal would obey.
    std::string text() const;
    /// The lines of a text, as they were stored.
    std::string rawText() const;
    std::vector<std::string> texts() const;
    /// What bytesJson() wrote.
    std::string bytes() const;
    QByteArray base64() const;
    bool flag() const;
    double number() const;
    int integer(int lowest, int highest) const;
    std::optional<double> figure() const { return isNull() ? std::nullopt : std::optional(number()); }
    /// An array of numbers, with NaN for each null.
    std::vector<double> numbers(std::size_t count) const;
    TimePoint time() const;
    Duration seconds() const;
    Slot slot() const { return integer(0, kSlotCount - 1); }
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

/// Percent-encoded, for a key's name or a hash tag.
QJsonValue bytesJson(const std::string& bytes);

template <class Range>
QJsonArray textsJson(const Range& texts) {
    return toJsonArray(texts, [](std::string_view text) { return toJson(text); });
}

/// The inverse of Field::choice().
template <class Names, class Enum>
QJsonValue nameJson(const Names& names, Enum value) {
    return toJson(names.at(static_cast<std::size_t>(value)));
}

/// Atomically: on failure, a file that was at `path` is untouched. `kind` is a format's name, or a word for
/// another kind of file; a stored file of a different kind is not replaced.
Result<> writeFile(const std::filesystem::path& path, QByteArrayView bytes, std::string_view kind);
/// As UTF-8, up to the size limit. A `path` of "-" is standard input.
Result<QByteArray> readText(const std::filesystem::path& path);

enum class Layout { Indented, Compact };

/// Adds the format's name and version, and writes atomically.
Result<> writeDocument(const std::filesystem::path& path, Format format, QJsonObject content, Layout layout);

/// Checks the syntax, the format and its version. Messages call the text `name`.
Result<Field> parseDocument(const QByteArray& text, const std::string& name, Format format);

/// Parses a document and converts it, turning a bad field into an error that names it.
template <class Convert>
auto convertDocument(const QByteArray& text, const std::string& name, Format format, Convert convert)
    -> Result<decltype(convert(std::declval<Field>()))> {
    try {
        return parseDocument(text, name, format).map(convert);
    } catch (const Field::Damaged& damage) {
        return badInput("{} is a damaged {}: {}.", name, format.noun, damage.what());
    }
}

template <class Convert>
auto loadDocument(const std::filesystem::path& path, Format format, Convert convert) {
    return readText(path).and_then(
        [&](const QByteArray& text) { return convertDocument(text, path.string(), format, convert); });
}

} // namespace slotscope
