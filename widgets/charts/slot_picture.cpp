#include "widgets/charts/slot_picture.h"

#include "widgets/parts/text.h"

namespace slotscope {
namespace {

constexpr int kMostRings = 12;

} // namespace

const SlotMetric* metricOf(const ClusterState& state, SlotLayer layer) {
    switch (layer) {
    case SlotLayer::Keys:
        return &state.slots.keys;
    case SlotLayer::Memory:
        return &state.slots.memory;
    case SlotLayer::Traffic:
        return &state.slots.traffic;
    case SlotLayer::Owner:
        break;
    }
    return nullptr;
}

std::vector<int> shardsBySlot(const ClusterState& state) {
    std::vector<int> numbers(kSlotCount);
    for (const Shard& shard : state.shards) {
        for (const auto [first, last] : state.primaryOf(shard).slots.ranges()) {
            std::fill(numbers.begin() + first, numbers.begin() + last + 1, shard.number);
        }
    }
    return numbers;
}

QString describeSlot(const ClusterState& state, Slot slot) {
    const Node* owner = state.topology->ownerOf(slot);
    const auto figure = [&](const SlotMetric& metric) { return metric.format(metric.at(slot)); };
    return qs(
        fmt::format("Slot {}{}\n{}\nKeys: {}\nMemory: {}\nTraffic: {}", slot,
                    state.topology->openSlots().contains(slot) ? " (open)" : "",
                    owner != nullptr ? state.shardOf(owner->id)->name() + " · " + owner->name() : "No owner",
                    figure(state.slots.keys), figure(state.slots.memory), figure(state.slots.traffic)));
}

SlotPicture SlotPicture::of(std::vector<int> shards, const SlotMetric* metric) {
    SlotPicture picture{QImage(kMapSide, kMapSide, QImage::Format_ARGB32), std::move(shards)};
    const HeatScale scale = metric != nullptr ? HeatScale::of(*metric) : HeatScale();
    auto* pixels = reinterpret_cast<QRgb*>(picture.cells.bits());
    for (Slot slot = 0; slot < kSlotCount; ++slot) {
        const int shard = picture.shards[slot];
        if (picture.regions.empty() || picture.regions.back().shard != shard) {
            picture.regions.push_back({shard, {slot, slot}});
        }
        picture.regions.back().range.last = slot;
        if (shard == 0) {
            pixels[slot] = colorOf(Token::Danger).rgb();
        } else if (metric == nullptr) {
            pixels[slot] = shardColor(shard).rgb();
        } else {
            const Figure value = metric->at(slot);
            pixels[slot] = value ? heatColor(scale.place(*value)) : qRgba(0, 0, 0, 0);
        }
    }
    picture.borders = edgesOf(picture.shards);
    picture.borders.removeIf([](const QLineF& edge) {
        return static_cast<int>(edge.dx() == 0 ? edge.x1() : edge.y1()) % kMapSide == 0;
    });
    if (scale.clipped) {
        picture.hot = heaviestSlots(*metric, kMostRings);
        std::erase_if(picture.hot, [&](Slot slot) { return *metric->at(slot) < 3 * scale.top; });
    }
    return picture;
}

QList<QLineF> edgesOf(const std::vector<int>& cells) {
    const auto at = [&](int x, int y) {
        return x < 0 || y < 0 || x >= kMapSide || y >= kMapSide ? 0 : cells[y * kMapSide + x];
    };
    QList<QLineF> edges;
    for (int y = 0; y <= kMapSide; ++y) {
        int runStart = 0;
        for (int x = 0; x <= kMapSide; ++x) {
            if (at(x, y) == at(x, y - 1)) {
                if (runStart < x) {
                    edges.emplace_back(runStart, y, x, y);
                }
                runStart = x + 1;
            }
            if (at(x, y) != at(x - 1, y)) {
                edges.emplace_back(x, y, x, y + 1);
            }
        }
    }
    return edges;
}

QList<QLineF> outlineOf(const SlotSet& slots) {
    std::vector<int> inside(kSlotCount);
    for (const Slot slot : slots.list()) {
        inside[slot] = 1;
    }
    return edgesOf(inside);
}

QList<QRectF> blocksOf(const SlotSet& slots) {
    QList<QRectF> blocks;
    for (auto [first, last] : slots.ranges()) {
        while (first <= last) {
            const int x = first % kMapSide;
            const int y = first / kMapSide;
            const int wide = std::min(last - first + 1, kMapSide - x);
            const int tall = wide == kMapSide ? (last - first + 1) / kMapSide : 1;
            blocks.emplace_back(x, y, wide, tall);
            first += wide * tall;
        }
    }
    return blocks;
}

} // namespace slotscope
