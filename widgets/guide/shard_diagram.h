#pragma once

#include "cluster/cluster_state.h"

#include <QWidget>

namespace slotscope {

/// One shard's primary above its replicas.
class ShardDiagram : public QWidget {
public:
    ShardDiagram();
    /// The shard of `member`, which is drawn with emphasis.
    void setShard(const StatePtr& state, const NodeId& member);
    /// For a state that is only foreseen, whose links nobody has measured.
    void hideLinks() { m_links = false; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void paintNode(QPainter& painter, const QRectF& box, const Node& node, int shard) const;

    StatePtr m_state;
    NodeId m_member;
    bool m_links = true;
};

} // namespace slotscope
