#include "widgets/frame/frame_actions.h"

#include "widgets/frame/cluster_frame.h"
#include "widgets/guide/guide.h"

#include <QAction>
#include <QPushButton>

#include <array>

namespace slotscope {
namespace {

struct FrameAction {
    const char* kind;
    const char* title;
    const char* target; ///< the object name of a button or an action
    const char* synonyms;
    const char* guide = nullptr; ///< that is first turned to its goal
    const char* focus = nullptr; ///< the object name of what the user needs next
};

constexpr std::array kFrameActions{
    FrameAction{"View", "Overview", "showOverview", "home shards throughput memory"},
    FrameAction{"View", "Slots", "showSlots", "map heatmap"},
    FrameAction{"View", "Nodes", "showNodes", "info slow log commands errors"},
    FrameAction{"View", "Findings", "showFindings", "why hot busy shard wrong problems warnings health"},
    FrameAction{"View", "Evidence", "showEvidence", "big keys hash tags latency limits settings"},
    FrameAction{"View", "History", "showHistory", "past compare rewind"},
    FrameAction{"View", "Operations", "showOperations",
                "journal plans finish resume recover interrupted unfinished reshard", nullptr, "finish"},
    FrameAction{"View", "Drills", "showDrills", "faults practise simulate"},
    FrameAction{"Plan", "Move slots", "goalMove", "reshard migrate", "reshard"},
    FrameAction{"Plan", "Rebalance", "goalRebalance", "reshard even balance", "reshard"},
    FrameAction{"Plan", "Drain a shard", "goalDrain", "reshard empty", "reshard"},
    FrameAction{"Plan", "Repair open slots", "goalRepair", "fix recover interrupted stuck reshard",
                "reshard"},
    FrameAction{"Plan", "Fail a shard over", "showFailover", "failover promote replica", "failover"},
    FrameAction{"Plan", "Add a shard or a replica", "goalAdd", "nodes members grow join scale", "members",
                "addresses"},
    FrameAction{"Plan", "Remove a node", "goalRemove", "members forget shrink shard", "members"},
    FrameAction{"Plan", "Attach a replica", "goalAttach", "members replicate", "members"},
    FrameAction{"Plan", "Suggest a placement", "goalPlacement", "members replicas spread", "members"},
    FrameAction{"Plan", "Evacuate a host or a zone", "showHosts", "empty drain hosts maintenance labels",
                "hosts", "places"},
    FrameAction{"Export", "Save a snapshot…", "export", "export send share colleague"},
    FrameAction{"Export", "Save a PDF report…", "saveReport", "export print"},
    FrameAction{"Export", "Copy a summary for a ticket", "copySummary", "export clipboard"},
    FrameAction{"Action", "Edit or test the connection…", "editConnection",
                "tls ssh password save address map"},
    FrameAction{"Action", "Open a twin…", "openTwin", "copy simulate"},
    FrameAction{"Action", "Open a file…", "openFile", "snapshot nodes.conf"},
    FrameAction{"Action", "New window", "newWindow", "open another cluster connect"},
    FrameAction{"Action", "Switch theme", "theme", "dark light"},
    FrameAction{"Action", "Close cluster", "closeCluster", "disconnect welcome"},
};

} // namespace

std::vector<SearchHit> actionsOf(ClusterFrame& frame) {
    std::vector<SearchHit> actions;
    for (const FrameAction& entry : kFrameActions) {
        auto* button = frame.findChild<QPushButton*>(entry.target);
        auto* action = frame.findChild<QAction*>(entry.target);
        if (button != nullptr ? !button->isEnabled() : action == nullptr) {
            continue;
        }
        const auto follow = [&frame, &entry, button, action] {
            if (entry.guide != nullptr) {
                frame.findChild<Guide*>(entry.guide)->restart();
                frame.showView(entry.guide);
            }
            if (button != nullptr) {
                button->click();
            } else {
                action->trigger();
            }
            if (auto* next =
                    entry.focus != nullptr ? frame.currentView().findChild<QWidget*>(entry.focus) : nullptr;
                next != nullptr && next->isVisible()) {
                next->setFocus(Qt::TabFocusReason);
            }
        };
        const QAction* bound = button != nullptr ? button->actions().value(0) : action;
        const QKeySequence keys = bound != nullptr ? bound->shortcut() : QKeySequence();
        actions.push_back(
            {entry.kind, entry.title, keys.toString(QKeySequence::NativeText), follow, entry.synonyms});
    }
    return actions;
}

} // namespace slotscope
