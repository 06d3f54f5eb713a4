#include "widgets/frame/view_stack.h"

#include "widgets/drills/drills_view.h"
#include "widgets/evidence/evidence_view.h"
#include "widgets/failover/failover_goal.h"
#include "widgets/findings/findings_view.h"
#include "widgets/guide/guide.h"
#include "widgets/history/history_view.h"
#include "widgets/hosts/hosts_goal.h"
#include "widgets/members/members_goal.h"
#include "widgets/nodes/node_list_view.h"
#include "widgets/operations/operations_view.h"
#include "widgets/overview/overview_view.h"
#include "widgets/reshard/reshard_goal.h"
#include "widgets/slots/slots_view.h"

#include <array>

namespace slotscope {
namespace {

template <class Kind>
View* makeView(ViewContext& context) {
    return new Kind(context);
}

const std::array kViews{
    ViewEntry{"overview", "Overview", "speedometer2", "Ctrl+1", "Watch", makeView<OverviewView>},
    ViewEntry{"slots", "Slots", "grid-3x3-gap", "Ctrl+2", nullptr, makeView<SlotsView>},
    ViewEntry{"nodes", "Nodes", "hdd-stack", "Ctrl+3", nullptr, makeView<NodeListView>},
    ViewEntry{"findings", "Findings", "clipboard2-pulse", "Ctrl+F", nullptr, makeView<FindingsView>},
    ViewEntry{"evidence", "Evidence", "table", "Ctrl+E", nullptr, makeView<EvidenceView>},
    ViewEntry{"history", "History", "clock-history", "Ctrl+H", nullptr, makeView<HistoryView>},
    ViewEntry{"reshard", "Reshard", "arrow-left-right", "Ctrl+4", "Change",
              [](ViewContext& context) -> View* {
                  return new Guide("Reshard", new ReshardGoal(context), context);
              }},
    ViewEntry{"failover", "Failover", "arrow-repeat", "Ctrl+5", nullptr,
              [](ViewContext& context) -> View* {
                  return new Guide("Fail a shard over", new FailoverGoal, context);
              }},
    ViewEntry{"members", "Members", "diagram-3", "Ctrl+6", nullptr,
              [](ViewContext& context) -> View* {
                  return new Guide("Change the members", new MembersGoal(context), context);
              }},
    ViewEntry{"hosts", "Hosts", "hdd-network", "Ctrl+7", nullptr,
              [](ViewContext& context) -> View* {
                  return new Guide("Evacuate a host", new HostsGoal(context), context);
              }},
    ViewEntry{"operations", "Operations", "list-check", "Ctrl+8", nullptr, makeView<OperationsView>},
    ViewEntry{"drills", "Drills", "cone-striped", "Ctrl+D", "Practise", makeView<DrillsView>, true},
};

} // namespace

std::span<const ViewEntry> viewEntries() {
    return kViews;
}

ViewStack::ViewStack(ViewContext& context) : m_context(context) {
    for (const ViewEntry& entry : kViews) {
        if (entry.existsFor(context.origin)) {
            m_unbuilt.push_back(&entry);
        }
    }
    // Long enough for a frame to be drawn in between.
    m_builder.setInterval(30ms);
    connect(&m_builder, &QTimer::timeout, this, [this] {
        if (m_unbuilt.empty()) {
            m_builder.stop();
        } else {
            named(m_unbuilt.front()->name)->ensurePolished();
        }
    });
}

View* ViewStack::named(const QString& name) {
    const auto isNamed = [&](const ViewEntry* entry) { return name == entry->name; };
    if (const auto entry = std::ranges::find_if(m_unbuilt, isNamed); entry != m_unbuilt.end()) {
        const auto make = (*entry)->make;
        m_unbuilt.erase(entry);
        View* view = make(m_context);
        view->setObjectName(name);
        addWidget(view);
        Q_EMIT viewBuilt(view);
    }
    return name.isEmpty() ? nullptr : findChild<View*>(name, Qt::FindDirectChildrenOnly);
}

std::vector<Guide*> ViewStack::allGuides() {
    std::vector<Guide*> guides;
    for (const ViewEntry& entry : kViews) {
        if (auto* guide = qobject_cast<Guide*>(named(entry.name))) {
            guides.push_back(guide);
        }
    }
    return guides;
}

void ViewStack::buildTheRestSoon() {
    if (!m_unbuilt.empty() && !m_builder.isActive()) {
        m_builder.start();
    }
}

} // namespace slotscope
