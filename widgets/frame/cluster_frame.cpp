#include "widgets/frame/cluster_frame.h"

#include "widgets/connect/connection_banner.h"
#include "widgets/findings/findings_view.h"
#include "widgets/frame/attention_banner.h"
#include "widgets/frame/entry_count.h"
#include "widgets/frame/frame_actions.h"
#include "widgets/frame/status_header.h"
#include "widgets/frame/view_stack.h"
#include "widgets/guide/guide.h"
#include "widgets/nodes/node_list_view.h"
#include "widgets/operations/operations_view.h"
#include "widgets/parts/confirm.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/status.h"
#include "widgets/search/search_box.h"
#include "widgets/slots/slots_view.h"
#include "widgets/theme/icons.h"

#include <QKeyEvent>

namespace slotscope {

template <class Kind>
Kind& ClusterFrame::view(const QString& name) {
    return *static_cast<Kind*>(m_views->named(name));
}

ClusterFrame::ClusterFrame(const Origin& origin)
    : m_context(origin), m_header(new StatusHeader(m_context)), m_banner(new AttentionBanner(m_context)),
      m_connectionBanner(new ConnectionBanner), m_notice(new Notice("notice")),
      m_views(new ViewStack(m_context)) {
    connect(m_views, &ViewStack::viewBuilt, this, &ClusterFrame::join);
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
    m_findingCount = new EntryCount(m_entries["findings"]);
    showView(viewEntries().front().name);

    connect(dismiss, &QPushButton::clicked, m_notice, &Notice::clear);
    connect(&m_context.guides, &GuideRequests::planOffered, this, &ClusterFrame::openPlan);
    connect(&m_context.guides, &GuideRequests::repairWanted, this, [this] {
        startReshard(ReshardGoal::Kind::Repair);
        view<Guide>("reshard").preview();
    });
    connect(&m_context.guides, &GuideRequests::remedyWanted, this, &ClusterFrame::openRemedy);
    const Navigation* navigation = &m_context.navigation;
    connect(navigation, &Navigation::viewWanted, this, &ClusterFrame::showView);
    connect(navigation, &Navigation::nodeWanted, this, [this](const NodeId& node) {
        view<NodeListView>("nodes").pick(node);
        showView("nodes");
    });
    connect(navigation, &Navigation::slotWanted, this, [this](Slot slot) {
        view<SlotsView>("slots").lookInto(slot);
        showView("slots");
    });
    connect(navigation, &Navigation::findingWanted, this, [this](const std::string& code) {
        view<FindingsView>("findings").pick(code);
        showView("findings");
    });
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
    std::ranges::transform(viewEntries(), std::back_inserter(names), &ViewEntry::name);
    return names;
}

void ClusterFrame::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && m_context.cursor.zoom()) {
        m_context.cursor.setZoom({});
    } else {
        QWidget::keyPressEvent(event);
    }
}

void ClusterFrame::join(View* view) {
    if (auto* guide = qobject_cast<Guide*>(view)) {
        connect(guide, &Guide::turned, this, &ClusterFrame::updateBanner);
        connect(guide, &Guide::turned, this, &ClusterFrame::updateGuides);
        Q_EMIT guideBuilt(guide);
    } else if (const auto* slots = qobject_cast<SlotsView*>(view)) {
        connect(slots, &SlotsView::moveRequested, this, [this] { startReshard(ReshardGoal::Kind::Move); });
    }
    if (shown().state) {
        view->present(shown());
    }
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
    m_header->setState(observation.state, observation.catchingUp);
    m_banner->setState(observation.state);
    const int critical = observation.diagnosis->count(Severity::Critical);
    m_findingCount->set(critical + observation.diagnosis->count(Severity::Warning),
                        critical > 0 ? Token::Danger : Token::Warning);
    for (View* view : m_views->built()) {
        if (qobject_cast<Guide*>(view) == nullptr) {
            view->present(observation);
        }
    }
    updateGuides();
    updateBanner();
    m_views->show();
    m_views->buildTheRestSoon();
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
    if (QPushButton* drills = m_entries.value("drills")) {
        drills->setEnabled(!past);
        if (past && drills->isChecked()) {
            showView("history");
        }
    }
}

void ClusterFrame::showView(const QString& name) {
    if (View* view = m_views->named(name)) {
        m_views->setCurrentWidget(view);
        m_entries[name]->setChecked(true);
        // Tab then enters the view, and none of its controls has a focus ring unasked.
        m_views->currentWidget()->setFocus();
        updateBanner();
    }
}

void ClusterFrame::openPlan(const Plan& plan) {
    const auto guides = m_views->allGuides();
    const auto claimant =
        std::ranges::find_if(guides, [&](const Guide* guide) { return guide->claims(plan); });
    Guide* guide = claimant != guides.end() ? *claimant : &view<Guide>("reshard");
    guide->open(plan);
    showView(guide->objectName());
}

void ClusterFrame::openRemedy(const Finding& finding) {
    for (Guide* guide : m_views->allGuides()) {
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
    view<Guide>("reshard").restart();
    findChild<ReshardGoal*>()->choose(kind);
    showView("reshard");
}

void ClusterFrame::search() {
    if (shown().state) {
        m_views->allGuides(); // some actions are their buttons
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
    m_banner->setOffering(guide != nullptr ? guide->atRest() : !listsPlans);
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
    for (const ViewEntry& entry : viewEntries()) {
        if (!entry.existsFor(m_context.origin)) {
            continue;
        }
        if (entry.section != nullptr) {
            auto* section = new Label(entry.section, TextStyle::Caption);
            section->setContentsMargins(11, 12, 0, 2);
            lines->addWidget(section);
        }
        QPushButton* button =
            addButton(QString("show") + entry.title, entry.title, entry.icon, QString(entry.keys));
        button->setCheckable(true);
        m_navigation.addButton(button);
        m_entries[entry.name] = button;
        connect(button, &QPushButton::clicked, this, [this, &entry] { showView(entry.name); });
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
