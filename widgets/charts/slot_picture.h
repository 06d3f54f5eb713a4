#pragma once

#include "cluster/cluster_state.h"
#include "cluster/slot_heat.h"
#include "widgets/theme/theme.h"

#include <QImage>
#include <QLineF>

namespace slotscope {

/// Slots run in rows of this many, from the top left.
inline constexpr int kMapSide = 128;

enum class SlotLayer { Owner, Keys, Memory, Traffic };

/// Null for the owner layer.
const SlotMetric* metricOf(const ClusterState& state, SlotLayer layer);
/// The shard number of each slot, 0 where it has no owner.
std::vector<int> shardsBySlot(const ClusterState& state);
/// A slot's owner and figures, a line each.
QString describeSlot(const ClusterState& state, Slot slot);

/// All that a map draws of one state, in units of one slot's cell.
struct SlotPicture {
    struct Region {
        int shard = 0;
        SlotRange range;
    };

    QImage cells; ///< transparent where the figure is unknown
    std::vector<int> shards;
    std::vector<Region> regions; ///< runs of slots with one owner
    QList<QLineF> borders;
    std::vector<Slot> hot;       ///< far above the top of the scale
    Token ink = Token::OnAction; ///< for lines and rings over the heat

    /// `metric` is null for the owners' colours.
    static SlotPicture of(std::vector<int> shards, const SlotMetric* metric);
};

/// The edges between cells that differ, counting what lies outside the map as 0.
QList<QLineF> edgesOf(const std::vector<int>& cells);
QList<QLineF> outlineOf(const SlotSet& slots);
/// At most three for each range.
QList<QRectF> blocksOf(const SlotSet& slots);

} // namespace slotscope
