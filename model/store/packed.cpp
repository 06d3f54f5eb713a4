#include "store/packed.h"

#include <QtEndian>

#include <bit>

namespace slotscope {
namespace {

template <class Number>
using BitsOf = std::conditional_t<sizeof(Number) == 4, std::uint32_t, std::uint64_t>;

} // namespace

template <class Number>
QByteArray packNumbers(const std::vector<Number>& values) {
    std::vector<uchar> planes(values.size() * sizeof(Number));
    for (std::size_t rank = 0; rank < sizeof(Number); ++rank) {
        std::ranges::transform(values, planes.data() + rank * values.size(), [rank](Number value) {
            return static_cast<uchar>(std::bit_cast<BitsOf<Number>>(value) >> (8 * rank));
        });
    }
    return qCompress(planes.data(), std::ssize(planes), 1);
}

template <class Number>
std::optional<std::vector<Number>> unpackNumbers(const QByteArray& packed, std::size_t count) {
    const std::size_t size = count * sizeof(Number);
    // Qt inflates past the announced size, up to a thousand times the input, so that is bounded too.
    const bool announced = packed.size() > 4 && std::cmp_less(packed.size(), size + size / 100 + 100) &&
                           qFromBigEndian<quint32>(packed.data()) == size;
    const QByteArray planes = announced ? qUncompress(packed) : QByteArray();
    if (std::cmp_not_equal(planes.size(), size)) {
        return std::nullopt;
    }
    const char* bytes = planes.data();
    std::vector<Number> values(count);
    for (std::size_t index = 0; index < count; ++index) {
        BitsOf<Number> bits = 0;
        for (std::size_t rank = 0; rank < sizeof(Number); ++rank) {
            bits |= BitsOf<Number>{static_cast<uchar>(bytes[rank * count + index])} << (8 * rank);
        }
        values[index] = std::bit_cast<Number>(bits);
    }
    return values;
}

template QByteArray packNumbers(const std::vector<float>&);
template QByteArray packNumbers(const std::vector<double>&);
template std::optional<std::vector<float>> unpackNumbers(const QByteArray&, std::size_t);
template std::optional<std::vector<double>> unpackNumbers(const QByteArray&, std::size_t);

} // namespace slotscope
