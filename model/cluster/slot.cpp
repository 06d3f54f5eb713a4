#include "cluster/slot.h"

#include <array>
#include <cstdint>

namespace slotscope {
namespace {

// CRC-16/XMODEM, which the cluster specification prescribes and Qt does not offer.
constexpr auto kCrcTable = [] {
    std::array<std::uint16_t, 256> table{};
    for (unsigned byte = 0; byte < table.size(); ++byte) {
        unsigned crc = byte << 8U;
        for (int bit = 0; bit < 8; ++bit) {
            crc = (crc & 0x8000U) != 0 ? (crc << 1U) ^ 0x1021U : crc << 1U;
        }
        table[byte] = static_cast<std::uint16_t>(crc);
    }
    return table;
}();

} // namespace

std::optional<std::string_view> hashTag(std::string_view key) {
    const auto open = key.find('{');
    const auto close = key.find('}', open);
    if (close == std::string_view::npos || close == open + 1) {
        return std::nullopt;
    }
    return key.substr(open + 1, close - open - 1);
}

Slot keySlot(std::string_view key) {
    std::uint16_t crc = 0;
    for (const char byte : hashTag(key).value_or(key)) {
        crc =
            static_cast<std::uint16_t>(crc << 8U) ^ kCrcTable[(crc >> 8U) ^ static_cast<unsigned char>(byte)];
    }
    return crc % kSlotCount;
}

} // namespace slotscope
