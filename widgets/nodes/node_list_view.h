#pragma once

#include "widgets/parts/view.h"
#include "widgets/parts/view_context.h"

namespace slotscope {

class NodeCard;
class Segmented;
class DataTable;

/// Every node in a table, and one of them in depth.
class NodeListView : public View {
    Q_OBJECT
public:
    explicit NodeListView(ViewContext& context);

    void pick(const NodeId& node);

protected:
    void redraw() override;
    void resizeEvent(QResizeEvent*) override { arrange(); }

private:
    void arrange();

    ViewContext& m_context;
    Segmented* m_grouping;
    DataTable* m_nodes;
    NodeCard* m_details;
};

} // namespace slotscope
