#include "tests/fuzz/mutation.h"

#include "cluster/slot.h"
#include "store/packed.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <array>
#include <limits>
#include <random>
#include <vector>

namespace slotscope {
namespace {

using Dice = std::mt19937;

constexpr std::array kExtremes{"0",
                               "1",
                               "-1",
                               "0.5",
                               "16383",
                               "16384",
                               "65536",
                               "1e-300",
                               "2147483647",
                               "4294967296",
                               "9e15",
                               "-9e15",
                               "9223372036854775807",
                               "18446744073709551615",
                               "-1e19",
                               "1e308",
                               "-1e308"};
constexpr std::array kOddTexts{"",
                               "0-16383",
                               "\x1b[2J%00\u202e",
                               "0001-01-01T00:00:00Z",
                               "9999-12-31T23:59:59.999Z",
                               "1970-01-01T00:00:00Z"};

template <class Choices>
auto anyOf(const Choices& choices, Dice& dice) {
    return choices[dice() % choices.size()];
}

/// Never empty: without any, it holds the empty start of the text.
std::vector<std::string_view> piecesOf(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    for (auto at = text.find_first_not_of(separators); at != std::string_view::npos;) {
        pieces.push_back(text.substr(at, text.find_first_of(separators, at) - at));
        at = text.find_first_not_of(separators, at + pieces.back().size());
    }
    return pieces.empty() ? std::vector{text.substr(0, 0)} : pieces;
}

template <class Number>
std::vector<Number> oddNumbers(std::size_t count, Dice& dice) {
    using Limits = std::numeric_limits<Number>;
    const std::array<Number, 9> odd{
        0, 1, -1, 1e6, 1e19, Limits::max(), Limits::min(), Limits::infinity(), Limits::quiet_NaN()};
    std::vector<Number> values(count, anyOf(odd, dice));
    for (int left = 8; left > 0 && count > 0; --left) {
        values[dice() % count] = anyOf(odd, dice);
    }
    return values;
}

/// Other numbers in the same encoding, which changed bytes would only break.
QString changedNumbers(const QString& key, const QByteArray& bytes, Dice& dice) {
    if (key != "packed") {
        const auto values = oddNumbers<float>(bytes.size() / sizeof(float), dice);
        return QByteArray(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float))
            .toBase64();
    }
    return (unpackNumbers<float>(bytes, kSlotCount) ? packNumbers(oddNumbers<float>(kSlotCount, dice))
                                                    : packNumbers(oddNumbers<double>(kSlotCount, dice)))
        .toBase64();
}

QJsonValue changedValue(const QJsonValue& value, Dice& dice) {
    if (dice() % 24 == 0) {
        return anyOf(std::array<QJsonValue, 5>{QJsonValue(), 1, "", QJsonArray(), QJsonObject()}, dice);
    }
    if (QJsonObject object = value.toObject(); !object.isEmpty()) {
        // There is more to change under a list or an object, so those get a second chance.
        const QString first = anyOf(object.keys(), dice);
        const QString key =
            object[first].isObject() || object[first].isArray() ? first : anyOf(object.keys(), dice);
        const bool encoded = key == "packed" || key == "low" || key == "high";
        object[key] =
            encoded && dice() % 4 != 0
                ? changedNumbers(key, QByteArray::fromBase64(object[key].toString().toLatin1()), dice)
                : changedValue(object[key], dice);
        return object;
    }
    if (QJsonArray array = value.toArray(); !array.isEmpty()) {
        const qsizetype at = dice() % array.size();
        if (const auto roll = dice() % 10; roll == 0) {
            array.removeAt(at);
        } else if (roll == 1) {
            array.insert(dice() % array.size(), array.at(at));
        } else {
            array[at] = changedValue(array.at(at), dice);
        }
        return array;
    }
    if (value.isString()) {
        return QString::fromStdString(dice() % 4 == 0 ? anyOf(kOddTexts, dice)
                                                      : mutateWords(value.toString().toStdString(), dice()));
    }
    return value.isBool() ? QJsonValue(!value.toBool()) : QByteArray(anyOf(kExtremes, dice)).toDouble();
}

} // namespace

std::string mutateWords(std::string_view text, unsigned seed) {
    Dice dice(seed);
    const auto replacing = [&](std::string_view piece, std::string_view with) {
        return std::string(text).replace(piece.begin() - text.begin(), piece.size(), with);
    };
    if (dice() % 4 == 0) {
        const auto lines = piecesOf(text, "\n");
        return replacing(anyOf(lines, dice), dice() % 2 == 0 ? "" : anyOf(lines, dice));
    }
    auto words = piecesOf(text, " \r\n:,=@-");
    const std::string_view other = anyOf(words, dice);
    if (const std::string_view word = anyOf(words, dice); dice() % 3 == 0) {
        return replacing(word, other);
    }
    std::erase_if(words, [](std::string_view word) {
        return word.find_first_not_of("0123456789.e") != std::string_view::npos;
    });
    return replacing(words.empty() ? other : anyOf(words, dice), anyOf(kExtremes, dice));
}

std::string mutateJson(std::string_view text, unsigned seed) {
    Dice dice(seed);
    const QJsonObject root = QJsonDocument::fromJson(QByteArrayView(text).toByteArray()).object();
    return root.isEmpty() ? ""
                          : QJsonDocument(changedValue(root, dice).toObject())
                                .toJson(QJsonDocument::Compact)
                                .toStdString();
}

} // namespace slotscope
