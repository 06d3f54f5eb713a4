#pragma once

#include "cluster/cluster_state.h"
#include "widgets/parts/card.h"

class QLineEdit;
class QPushButton;

namespace slotscope {

class Labelling;

/// Gives some nodes a host and a zone.
class LabelCard : public Card {
public:
    explicit LabelCard(Labelling& labelling);

    /// What the user has typed stays while the nodes are the same.
    void setNodes(const ClusterState& state, const std::vector<NodeId>& nodes);

private:
    QLineEdit* m_host;
    QLineEdit* m_zone;
    QPushButton* m_save;
    std::vector<NodeId> m_nodes;
};

} // namespace slotscope
