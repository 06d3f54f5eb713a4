#include "store/document.h"

#include "cluster/text.h"

#include <QDateTime>
#include <QFile>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QSaveFile>
#include <QTextStream>

#include <cmath>

namespace slotscope {

Result<QByteArray> readText(const std::filesystem::path& path) {
    QFile file(path);
    if (!(path == "-" ? file.open(stdin, QIODevice::ReadOnly) : file.open(QIODevice::ReadOnly))) {
        return badInput("Cannot read {}: {}.", path.string(), lowerCase(file.errorString().toStdString()));
    }
    QByteArray bytes;
    // A pipe has no size to go by.
    for (QByteArray chunk; file.size() <= kMaxFileBytes && bytes.size() <= kMaxFileBytes &&
                           !(chunk = file.read(1 << 20)).isEmpty();) {
        bytes += chunk;
    }
    if (std::max(file.size(), qint64{bytes.size()}) > kMaxFileBytes) {
        return badInput("{} is larger than the limit of {} MiB.", path.string(), kMaxFileBytes >> 20U);
    }
    return QTextStream(bytes).readAll().toUtf8();
}

Field Field::operator[](const char* name) const {
    require(m_value.isObject(), "is not an object");
    return {m_value[QLatin1StringView(name)], m_path.empty() ? name : m_path + "." + name};
}

std::vector<Field> Field::items() const {
    require(m_value.isArray(), "is not a list");
    // An item takes fifty times the two bytes that it can have in a file.
    constexpr qsizetype mostItems = 2'000'000;
    require(m_value.toArray().size() <= mostItems, "is past the limit of 2 million items");
    std::vector<Field> items;
    for (const QJsonValue item : m_value.toArray()) {
        items.emplace_back(item, fmt::format("{}[{}]", m_path, items.size()));
    }
    return items;
}

std::string Field::rawText() const {
    require(m_value.isString(), "is not text");
    return m_value.toString().toStdString();
}

std::string Field::text() const {
    std::string text = rawText();
    std::ranges::replace_if(
        text, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
    return text;
}

std::vector<std::string> Field::texts() const {
    return list(std::mem_fn(&Field::text));
}

std::string Field::bytes() const {
    return QByteArray::fromPercentEncoding(QByteArray::fromStdString(rawText())).toStdString();
}

QByteArray Field::base64() const {
    require(m_value.isString(), "is not text");
    auto bytes = QByteArray::fromBase64Encoding(m_value.toString().toLatin1(),
                                                QByteArray::AbortOnBase64DecodingErrors);
    require(static_cast<bool>(bytes), "is not base64");
    return std::move(bytes.decoded);
}

bool Field::flag() const {
    require(m_value.isBool(), "is not true or false");
    return m_value.toBool();
}

double Field::number() const {
    require(m_value.isDouble(), "is not a number");
    return m_value.toDouble();
}

int Field::integer(int lowest, int highest) const {
    const double value = number();
    require(value >= lowest && value <= highest && value == std::floor(value), "is out of range");
    return static_cast<int>(value);
}

std::vector<double> Field::numbers(std::size_t count) const {
    const QJsonArray array = m_value.toArray();
    require(m_value.isArray() && std::cmp_equal(array.size(), count),
            fmt::format("is not a list of {} numbers", count));
    std::vector<double> values;
    values.reserve(count);
    for (const auto item : array) {
        require(item.isDouble() || item.isNull(), "holds something other than numbers");
        values.push_back(item.toDouble(std::numeric_limits<double>::quiet_NaN()));
    }
    return values;
}

TimePoint Field::time() const {
    const auto time = QDateTime::fromString(m_value.toString(), Qt::ISODateWithMs);
    require(time.isValid() && time.timeSpec() != Qt::LocalTime, "is not a time with a zone");
    return TimePoint(std::chrono::milliseconds(time.toMSecsSinceEpoch()));
}

Duration Field::seconds() const {
    require(std::abs(number()) < 1e9, "is out of range");
    return fromSeconds(number());
}

SlotSet Field::slots() const {
    const auto parsed = text().empty() ? SlotSet() : SlotSet::parse(text());
    require(parsed.has_value(), "is not a list of slot ranges");
    return *parsed;
}

void Field::require(bool condition, std::string_view complaint) const {
    if (!condition) {
        throw Damaged(fmt::format("\"{}\" {}", m_path, m_value.isUndefined() ? "is missing" : complaint));
    }
}

QJsonValue toJson(std::string_view text) {
    return QString::fromUtf8(QByteArrayView(text));
}

QJsonValue toJson(TimePoint time) {
    const auto sinceEpoch = std::chrono::floor<std::chrono::milliseconds>(time.time_since_epoch());
    return QDateTime::fromMSecsSinceEpoch(sinceEpoch.count(), Qt::UTC).toString(Qt::ISODateWithMs);
}

QJsonValue toJson(std::optional<double> figure) {
    return figure && std::isfinite(*figure) ? QJsonValue(*figure) : QJsonValue();
}

QJsonValue bytesJson(const std::string& bytes) {
    return QString(QByteArray::fromStdString(bytes).toPercentEncoding(":{}/@ "));
}

Result<> writeDocument(const std::filesystem::path& path, Format format, QJsonObject content, Layout layout) {
    content["format"] = toJson(fmt::format("slotscope-{}", format.name));
    content["version"] = format.version;
    const QByteArray bytes = QJsonDocument(content).toJson(
        layout == Layout::Indented ? QJsonDocument::Indented : QJsonDocument::Compact);
    if (bytes.size() > kMaxFileBytes) {
        return badInput("The {} would be larger than the {} MiB that can be opened.", format.name,
                        kMaxFileBytes >> 20U);
    }
    return writeFile(path, bytes, format.name);
}

Result<> writeFile(const std::filesystem::path& path, QByteArrayView bytes, std::string_view kind) {
    // Saving renames a new file into place, which would replace a device or a pipe.
    if (std::error_code error; path == "-" || std::filesystem::is_other(path, error)) {
        return badInput("Cannot write {}: it is not an ordinary file.", path.string());
    }
    if (std::error_code error; std::filesystem::is_regular_file(path, error)) {
        QFile start(path);
        static const QRegularExpression precious(R"(\ASQLite format 3|^[0-9a-f]{40} \S*:\d+)",
                                                 QRegularExpression::MultilineOption);
        if (start.open(QIODevice::ReadOnly) &&
            precious.match(QString::fromLatin1(start.read(4096))).hasMatch()) {
            return badInput(
                "{} holds a database or a list of nodes, which a {} will not replace: choose another name.",
                path.string(), kind);
        }
        const auto existing = readText(path).map(
            [](const QByteArray& text) { return QJsonDocument::fromJson(text)["format"].toString(); });
        if (existing && existing->startsWith("slotscope-") && existing->mid(10).toStdString() != kind) {
            return badInput("{} holds a {}, which a {} will not replace: choose another name.", path.string(),
                            printable(existing->mid(10).toStdString()), kind);
        }
    }
    QSaveFile file(QString::fromStdString(path.string()));
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes.data(), bytes.size()) != bytes.size() ||
        !file.commit()) {
        return badInput("Cannot write {}: {}.", path.string(), lowerCase(file.errorString().toStdString()));
    }
    return {};
}

Result<Field> parseDocument(const QByteArray& text, const std::string& name, Format format) {
    QJsonParseError error;
    const QJsonObject content = QJsonDocument::fromJson(text, &error).object();
    if (error.error != QJsonParseError::NoError && text.trimmed().startsWith('{')) {
        return badInput("{} is damaged or cut off: {} on line {}.", name, error.errorString().toStdString(),
                        text.left(error.offset).count('\n') + 1);
    }
    if (const std::string found = content["format"].toString().toStdString();
        found != fmt::format("slotscope-{}", format.name)) {
        return badInput("{} is not a Slotscope {}{}.", name, format.noun,
                        found.starts_with("slotscope-")           ? " but a " + printable(found.substr(10))
                        : text.trimmed().isEmpty()                ? ": it is empty"
                        : error.error != QJsonParseError::NoError ? ": it does not begin with a {"
                                                                  : "");
    }
    Field root(content, "");
    if (const int version = root["version"].integer(1, INT_MAX); version > format.version) {
        return badInput(
            "{} is a version {} {}, and this Slotscope reads up to version {}: upgrade Slotscope to open it.",
            name, version, format.noun, format.version);
    }
    return root;
}

} // namespace slotscope
