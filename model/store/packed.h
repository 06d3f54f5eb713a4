#pragma once

#include <QByteArray>

#include <optional>
#include <vector>

namespace slotscope {

/// Floats or doubles, compressed. Bytes of the same rank stand together, where they differ least.
template <class Number>
QByteArray packNumbers(const std::vector<Number>& values);

/// Nothing unless `packed` is whole and holds `count` of them.
template <class Number>
std::optional<std::vector<Number>> unpackNumbers(const QByteArray& packed, std::size_t count);

} // namespace slotscope
