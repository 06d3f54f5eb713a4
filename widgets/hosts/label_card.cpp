#include "widgets/hosts/label_card.h"

#include "cluster/units.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/view_context.h"

namespace slotscope {

LabelCard::LabelCard(Labelling& labelling)
    : Card("Labels"), m_host(makeField("hostLabel", "Host label", "Host")),
      m_zone(makeField("zoneLabel", "Zone label", "Zone")), m_save(makeButton("saveLabels", "Save")) {
    body()->addLayout(row({{m_host, 1}, {m_zone, 1}, m_save}, 8));
    connect(m_save, &QPushButton::clicked, this, [this, &labelling] {
        Labels changes;
        for (const NodeId& id : m_nodes) {
            changes[id] = {m_host->text().simplified().toStdString(),
                           m_zone->text().simplified().toStdString()};
        }
        Q_EMIT labelling.requested(changes);
    });
    for (QLineEdit* field : {m_host, m_zone}) {
        field->setMaxLength(253);
        connect(field, &QLineEdit::returnPressed, m_save, &QPushButton::click);
    }
}

void LabelCard::setNodes(const ClusterState& state, const std::vector<NodeId>& nodes) {
    for (QWidget* control : std::initializer_list<QWidget*>{m_host, m_zone, m_save}) {
        control->setEnabled(!nodes.empty());
    }
    setSubtitle(nodes.empty() ? "pick a host or a node first"
                              : qs("for " + counted(std::ssize(nodes), "node")));
    if (std::exchange(m_nodes, nodes) != nodes) {
        const Labels& labels = *state.origin.labels;
        const auto found = nodes.empty() ? labels.end() : labels.find(nodes.front());
        const Place place = found != labels.end() ? found->second : Place();
        m_host->setText(qs(place.host));
        m_zone->setText(qs(place.zone));
    }
}

} // namespace slotscope
