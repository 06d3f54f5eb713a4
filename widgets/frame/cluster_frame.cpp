#include "widgets/frame/cluster_frame.h"

#include "widgets/connect/connection_banner.h"
#include "widgets/drills/drills_view.h"
#include "widgets/evidence/evidence_view.h"
#include "widgets/failover/failover_goal.h"
#include "widgets/findings/findings_view.h"
#include "widgets/frame/attention_banner.h"
#include "widgets/frame/entry_count.h"
#include "widgets/frame/frame_actions.h"
#include "widgets/frame/status_header.h"
#include "widgets/guide/guide.h"
#include "widgets/history/history_view.h"
#include "widgets/hosts/hosts_goal.h"
#include "widgets/members/members_goal.h"
#include "widgets/nodes/node_list_view.h"
#include "widgets/operations/operations_view.h"
#include "widgets/overview/overview_view.h"
#include "widgets/parts/confirm.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/status.h"
#include "widgets/search/search_box.h"
#include "widgets/slots/slots_view.h"
#include "widgets/theme/icons.h"

#include <QStackedWidget>

#include <array>

namespace slotscope {
namespace {

/// Views take the room that there is. Asking for their height would lay out the text of the hidden ones too.
class ViewStack : public QStackedWidget {
public:
    bool hasHeightForWidth() const override { return false; }
};

struct ViewEntry {
    const char* name;
    const char* title;
    const char* icon;
    const char* keys;
    const char* section; ///< null to stay in the one above
    View* (*make)(ViewContext&);
    bool simulatedOnly = false;

    bool existsFor(const Origin& origin) const {
        return !simulatedOnly || origin.kind == Origin::Kind::Simulated;
    }
};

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

ClusterFrame::ClusterFrame(const Origin& origin)
    : m_context(origin), m_header(new StatusHeader(m_context)), m_banner(new AttentionBanner(m_context)),
      m_connectionBanner(new ConnectionBanner), m_notice(new Notice("notice")), m_views(new ViewStack) {
    for (const ViewEntry& entry : kViews) {
        if (!entry.existsFor(origin)) {
            continue;
        }
        View* view = entry.make(m_context);
        view->setObjectName(entry.name);
        m_views->addWidget(view);
    }
    QPushButton* dismiss = makeButton("dismiss", "Dismiss", ButtonKind::Quiet);
    // Until the first observation, a view's empty tables and tiles would read as facts.
    QSizePolicy keepsItsRoom = m_views->sizePolicy();
    keepsItsRoom.setRetainSizeWhenHidden(true);
    m_views->setSizePolicy(keepsItsRoom);
    // Banners must squeeze the view, not push the window off a small screen.
    m_views->setMinimumHeight(300);
    m_views->hide();
    m_notice->addTool(dismiss);
    m_notice->setContentsMargins(kPageMargin, 0, kPageMargin, kPageMargin);
    m_banner->setContentsMargins(kPageMargin, kGap, kPageMargin, 0);
    m_connectionBanner->setContentsMargins(m_banner->contentsMargins());
    QPushButton* search = makeButton("search", "Search  Ctrl+K", ButtonKind::Quiet, "search");
    bindKeys(search, QString("Ctrl+K"));
    search->setToolTip("Find a node, a shard, a slot, a key or an action");
    addHeaderTool(search);
    connect(search, &QPushButton::clicked, this, &ClusterFrame::search);
    if (origin.kind == Origin::Kind::Live) {
        QPushButton* editor =
            makeIconButton("editConnection", "sliders", "Edit, test or save this connection");
        addHeaderTool(editor);
        connect(editor, &QPushButton::clicked, this, &ClusterFrame::editorRequested);
    }
    fill(this, row({makeSidebar(),
                    {column({m_header, m_connectionBanner, m_banner, {m_views, 1}, m_notice}, 0), 1}},
                   0));
    m_findingCount = new EntryCount(findChild<QPushButton*>("showFindings"));
    showView(kViews.front().name);

    connect(dismiss, &QPushButton::clicked, m_notice, &Notice::clear);
    connect(&m_navigation, &QButtonGroup::idClicked, this,
            [this](int index) { showView(m_views->widget(index)->objectName()); });
    connect(findChild<SlotsView*>(), &SlotsView::moveRequested, this,
            [this] { startReshard(ReshardGoal::Kind::Move); });
    connect(&m_context.guides, &GuideRequests::planOffered, this, &ClusterFrame::openPlan);
    connect(&m_context.guides, &GuideRequests::repairWanted, this, [this] {
        startReshard(ReshardGoal::Kind::Repair);
        findChild<Guide*>("reshard")->preview();
    });
    connect(&m_context.guides, &GuideRequests::remedyWanted, this, &ClusterFrame::openRemedy);
    const Navigation* navigation = &m_context.navigation;
    connect(navigation, &Navigation::viewWanted, this, &ClusterFrame::showView);
    connect(navigation, &Navigation::nodeWanted, this, [this] { showView("nodes"); });
    connect(navigation, &Navigation::slotWanted, this, [this] { showView("slots"); });
    connect(navigation, &Navigation::findingWanted, this, [this] { showView("findings"); });
    for (const Guide* guide : findChildren<Guide*>()) {
        connect(guide, &Guide::turned, this, &ClusterFrame::updateBanner);
        connect(guide, &Guide::turned, this, &ClusterFrame::updateGuides);
    }
    connect(&m_context.rewind, &Rewind::presentWanted, this, [this] { presentMoment({}); });
    connect(&m_context.lock, &OperationLock::changed, this, &ClusterFrame::updateSidebar);
}

// These refer to the context, which would otherwise go first.
ClusterFrame::~ClusterFrame() {
    delete m_views;
    delete m_banner;
    delete m_header;
}

std::vector<std::string> ClusterFrame::viewNames() {
    std::vector<std::string> names;
    std::ranges::transform(kViews, std::back_inserter(names), &ViewEntry::name);
    return names;
}

void ClusterFrame::present(const Observation& observation) {
    m_present = observation;
    m_connectionBanner->setState(*observation.state);
    if (m_context.rewind.inPast()) {
        updateGuides();
    } else {
        showAll();
    }
}

void ClusterFrame::presentMoment(const Observation& moment) {
    if (moment.state == m_moment.state) {
        return;
    }
    m_moment = moment;
    m_context.rewind.setMoment(moment.state);
    m_context.lock.hold(m_context.rewind.inPast());
    updateSidebar();
    showAll();
}

void ClusterFrame::showAll() {
    const Observation& observation = shown();
    m_header->setState(observation.state);
    m_banner->setState(observation.state);
    const int critical = observation.diagnosis->count(Severity::Critical);
    m_findingCount->set(critical + observation.diagnosis->count(Severity::Warning),
                        critical > 0 ? Token::Danger : Token::Warning);
    for (int index = 0; index < m_views->count(); ++index) {
        if (auto* view = static_cast<View*>(m_views->widget(index)); qobject_cast<Guide*>(view) == nullptr) {
            view->present(observation);
        }
    }
    updateGuides();
    m_views->show();
}

void ClusterFrame::updateGuides() {
    for (Guide* guide : m_views->findChildren<Guide*>(Qt::FindDirectChildrenOnly)) {
        guide->present(guide->page() == Guide::Page::Goal ? shown() : m_present);
    }
}

void ClusterFrame::updateSidebar() {
    const bool past = m_context.rewind.inPast();
    // Leaving for the twin would cancel the plan.
    findChild<QPushButton*>("openTwin")
        ->setEnabled(!past && m_context.lock.state() != OperationLock::State::Running);
    if (auto* drills = m_views->findChild<DrillsView*>("drills", Qt::FindDirectChildrenOnly)) {
        m_navigation.button(m_views->indexOf(drills))->setEnabled(!past);
        if (past && m_views->currentWidget() == drills) {
            showView("history");
        }
    }
}

void ClusterFrame::showView(const QString& name) {
    if (auto* view = m_views->findChild<View*>(name, Qt::FindDirectChildrenOnly);
        view != nullptr && !name.isEmpty()) {
        m_views->setCurrentWidget(view);
        m_navigation.button(m_views->currentIndex())->setChecked(true);
        // Tab then enters the view, and none of its controls has a focus ring unasked.
        m_views->currentWidget()->setFocus();
        updateBanner();
    }
}

void ClusterFrame::openPlan(const Plan& plan) {
    const auto guides = findChildren<Guide*>();
    const auto claimant =
        std::ranges::find_if(guides, [&](const Guide* guide) { return guide->claims(plan); });
    Guide* guide = claimant != guides.end() ? *claimant : findChild<Guide*>("reshard");
    guide->open(plan);
    showView(guide->objectName());
}

void ClusterFrame::openRemedy(const Finding& finding) {
    for (Guide* guide : findChildren<Guide*>()) {
        if (guide->takeUp(finding)) {
            showView(guide->objectName());
            return;
        }
    }
}

void ClusterFrame::addHeaderTool(QWidget* tool) {
    m_header->layout()->addWidget(tool);
}

const View& ClusterFrame::currentView() const {
    return *static_cast<View*>(m_views->currentWidget());
}

void ClusterFrame::startReshard(ReshardGoal::Kind kind) {
    findChild<Guide*>("reshard")->restart();
    findChild<ReshardGoal*>()->choose(kind);
    showView("reshard");
}

void ClusterFrame::search() {
    if (shown().state) {
        const auto find = [this, actions = actionsOf(*this)](const QString& text) {
            return searchFor(text, shown(), actions, m_context);
        };
        (new SearchBox(find, this))->show();
    }
}

void ClusterFrame::askForTwin() {
    constexpr int kMostSpares = 999;
    askForCount(
        this, "Open a twin of " + qs(m_context.origin.name) + "?",
        "A twin is a simulated copy, with the same nodes, slot sizes and load, for trying plans and drills. "
        "Making it surveys the keys and changes nothing. It takes this cluster's place in the window.",
        "Spare nodes, for adding shards", kMostSpares, "Open the twin",
        [this](int spares) { Q_EMIT twinRequested(spares); });
}

void ClusterFrame::updateBanner() {
    const auto* guide = qobject_cast<Guide*>(m_views->currentWidget());
    const bool listsPlans = qobject_cast<OperationsView*>(m_views->currentWidget()) != nullptr;
    m_banner->setOffering(guide != nullptr ? guide->page() == Guide::Page::Goal : !listsPlans);
}

QWidget* ClusterFrame::makeSidebar() {
    auto* sidebar = new QFrame;
    sidebar->setObjectName("sidebar");
    sidebar->setFixedWidth(184);
    QPushButton* another =
        makeIconButton("newWindow", "window-plus", "Open another cluster in a new window (Ctrl+N)");
    connect(another, &QPushButton::clicked, this, &ClusterFrame::newWindowRequested);
    QBoxLayout* brand =
        row({new IconLabel(logoIcon(), 26), {new Label("Slotscope", TextStyle::Title), 1}, another}, 9);
    brand->setContentsMargins(6, 3, 0, 2);
    QBoxLayout* lines = fill(sidebar, column({brand}, 2), 10);
    const auto addButton = [&](const QString& name, const QString& text, const QString& icon,
                               const QKeySequence& keys) {
        QPushButton* button = makeButton(name, text, ButtonKind::Navigation, icon);
        bindKeys(button, keys);
        button->setToolTip(keys.toString(QKeySequence::NativeText));
        lines->addWidget(button);
        return button;
    };
    for (const ViewEntry& entry : kViews) {
        if (!entry.existsFor(m_context.origin)) {
            continue;
        }
        if (entry.section != nullptr) {
            auto* section = new Label(entry.section, TextStyle::Caption);
            section->setContentsMargins(11, 12, 0, 2);
            lines->addWidget(section);
        }
        const auto index = static_cast<int>(m_navigation.buttons().size());
        QPushButton* button =
            addButton(QString("show") + entry.title, entry.title, entry.icon, QString(entry.keys));
        button->setCheckable(true);
        m_navigation.addButton(button, index);
    }
    lines->addStretch();
    QPushButton* twin = addButton("openTwin", "Open a twin…", "files", QString("Ctrl+Shift+O"));
    connect(twin, &QPushButton::clicked, this, &ClusterFrame::askForTwin);
    connect(addButton("export", "Export snapshot…", "download", QKeySequence::Save), &QPushButton::clicked,
            this, &ClusterFrame::exportRequested);
    connect(addButton("openFile", "Open a file…", "folder2-open", QKeySequence::Open), &QPushButton::clicked,
            this, &ClusterFrame::openFileRequested);
    connect(addButton("theme", "Switch theme", "circle-half", QString("Ctrl+T")), &QPushButton::clicked, this,
            toggleScheme);
    connect(addButton("closeCluster", "Close cluster", "box-arrow-left", QString("Ctrl+W")),
            &QPushButton::clicked, this, &ClusterFrame::closeRequested);
    return sidebar;
}

} // namespace slotscope
