#pragma once

#include "widgets/nodes/node_rows.h"

#include <QWidget>

#include <set>

namespace slotscope {

/// The nodes, on a tile for each shard or host. Where not all fit, those that are marked come first.
class NodeBoard : public QWidget {
public:
    NodeBoard();
    void setNodes(const StatePtr& state, NodeGrouping grouping, std::set<NodeId> marked = {});
    /// These come first too, with or without a marked node.
    void setLeadingShards(std::set<int> numbers) { m_leading = std::move(numbers); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Tile {
        std::string title;
        std::string aside;
        std::vector<NodeMember> members;
    };

    bool marked(const NodeMember& member) const {
        return m_marked.contains(m_state->nodes()[member.node].id);
    }
    void paintTiles(QPainter& painter, QSize area, int mostColumns, int fullest) const;
    void paintTile(QPainter& painter, const QRect& box, Tile tile, int pitch) const;
    void paintNode(QPainter& painter, const QRect& box, const NodeMember& member) const;

    StatePtr m_state;
    NodeGrouping m_grouping = NodeGrouping::ByShard;
    std::set<NodeId> m_marked;
    std::set<int> m_leading;
    std::vector<Tile> m_tiles;
};

/// The dotted ground that diagrams stand on.
void paintDiagramGround(QPainter& painter, const QRect& box);

} // namespace slotscope
