#include "widgets/nodes/node_list_view.h"

#include "widgets/nodes/node_card.h"
#include "widgets/nodes/node_rows.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/data_table.h"

namespace slotscope {

NodeListView::NodeListView(ViewContext& context)
    : m_context(context), m_grouping(new Segmented("Group nodes", {"By shard", "By host"})),
      m_nodes(new DataTable("nodes", "Nodes", nodeColumns())), m_details(new NodeCard(context.cursor)) {
    auto* list = new Card("Nodes", {m_nodes});
    list->addTool(m_grouping);
    m_nodes->allowSorting();
    fill(this, column({list, {m_details, 1}}), kPageMargin);

    connect(m_nodes, &DataTable::picked, this, [this](const QString& key) { pick(key.toStdString()); });
    connect(m_grouping, &Segmented::chosen, this, &NodeListView::invalidate);
    connect(m_details, &NodeCard::tabChosen, this, &NodeListView::invalidate);
    connect(&context.selection, &Selection::changed, this, &NodeListView::invalidate);
    connect(&context.cursor, &TimeCursor::spanChanged, this, &NodeListView::invalidate);
}

void NodeListView::pick(const NodeId& node) {
    m_nodes->setPickedKey(qs(node));
    const Shard* shard = state().shardOf(node);
    m_context.selection.setShard(shard != nullptr ? shard->number : 0);
    invalidate();
}

void NodeListView::redraw() {
    m_nodes->setRows(nodeRows(state(), static_cast<NodeGrouping>(m_grouping->current())));
    arrange();
    const Node* node = state().topology->find(m_nodes->pickedKey().toStdString());
    const Shard* picked = state().shardNumbered(m_context.selection.shard());
    if (picked != nullptr && (node == nullptr || state().shardOf(node->id) != picked)) {
        node = &state().primaryOf(*picked);
    } else if (node == nullptr && m_nodes->contents().rowCount() > 0) {
        node = state().topology->find(m_nodes->contents().rows().front().key.toStdString());
    }
    if (node != nullptr) {
        m_nodes->setPickedKey(qs(node->id));
        m_details->setNode(observation(), *node);
    }
}

void NodeListView::arrange() {
    const bool byHost = static_cast<NodeGrouping>(m_grouping->current()) == NodeGrouping::ByHost;
    const bool wide = width() >= 1080;
    const bool roomy = wide && (!byHost || width() >= 1240);
    for (const auto& [column, shown] : {std::pair{NodeColumn::Host, byHost},
                                        {NodeColumn::RoundTrip, wide},
                                        {NodeColumn::Commands, wide || !byHost},
                                        {NodeColumn::Clients, roomy},
                                        {NodeColumn::HitRate, roomy}}) {
        m_nodes->setColumnShown(static_cast<int>(column), shown);
    }
    const int fitting = std::max(4, height() * 2 / 5 / 30);
    m_nodes->setFixedHeight(m_nodes->heightFor(std::min(m_nodes->contents().total(), fitting)));
}

} // namespace slotscope
