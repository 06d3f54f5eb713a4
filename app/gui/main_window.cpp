#include "app/gui/main_window.h"

#include "app/gui/connection_forms.h"
#include "widgets/connect/app_words.h"
#include "widgets/parts/confirm.h"
#include "widgets/parts/status.h"
#include "widgets/parts/tab_order.h"
#include "widgets/theme/icons.h"
#include "widgets/welcome/welcome_view.h"

#include <QCloseEvent>
#include <QFileDialog>
#include <QMimeData>
#include <QSettings>
#include <QShortcut>

#include <utility>

namespace slotscope {
namespace {

constexpr auto kGeometrySetting = "window/geometry";

std::vector<DemoChoice> demoChoices() {
    std::vector<DemoChoice> demos;
    for (const Scenario& scenario : builtInScenarios()) {
        demos.push_back(
            {qs("demo:" + scenario.name), qs(scenario.title), qs(scenario.summary),
             qs(fmt::format("{} · {} · {}", scenario.version.toString(), counted(scenario.shards, "shard"),
                            counted(scenario.shards * (1 + scenario.replicasEach), "node"))),
             qs(scenario.lookFor)});
    }
    return demos;
}

QFileDialog* snapshotDialog(QWidget* window, const QString& caption) {
    auto* dialog = new QFileDialog(window, caption, {}, "Snapshots (*.json);;All files (*)");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    return dialog;
}

} // namespace

MainWindow::MainWindow(LinkOptions link, std::shared_ptr<Background> background)
    : m_link(std::move(link)), m_background(std::move(background)), m_welcome(new WelcomeView(demoChoices())),
      m_desk(*this, m_welcome->saved(), *m_background) {
    setWindowTitle("Slotscope");
    setWindowIcon(logoIcon());
    setAcceptDrops(true);
    addWidget(m_welcome);
    m_welcome->setFocus();
    connect(m_welcome, &WelcomeView::openRequested, this, &MainWindow::openTyped);
    connect(m_welcome, &WelcomeView::pasted, this,
            [this](const QString& text) { open(PastedTarget{text.toStdString()}); });
    connect(m_welcome, &WelcomeView::openFileRequested, this, &MainWindow::chooseFileToOpen);
    connect(m_welcome, &WelcomeView::editorRequested, this, &MainWindow::editTyped);
    connect(&m_desk, &ConnectionDesk::openWanted, this, &MainWindow::open);
    connect(&m_desk, &ConnectionDesk::noted, this, [this](const Error& note) {
        m_note = qs(note.message);
        (m_cluster ? m_cluster->frame().notice() : m_welcome->notice()).say(Token::Warning, m_note);
    });
    connect(new QShortcut(QKeySequence::New, this), &QShortcut::activated, this, [this] { newWindow(); });
    m_desk.refresh();
}

void MainWindow::open(const Target& target, const QString& view) {
    m_welcome->showOpening();
    m_note.clear();
    if (m_cluster && liveTargetIn(target) != nullptr) {
        m_cluster->frame().notice().say(Token::Accent, "Connecting…");
    }
    m_background->run(
        this, [target] { return Session::open(target); },
        [this, target, view, request = ++m_openRequests](const Result<std::shared_ptr<Session>>& session) {
            if (request != m_openRequests) {
                m_background->release(session.value_or(nullptr));
            } else if (!session) {
                report(session.error());
                if (session.error().kind == Error::Kind::Login && liveTargetIn(target) != nullptr) {
                    m_desk.askForLogin(target, qs(session.error().message), view);
                }
            } else if (m_cluster && m_cluster->operating()) {
                m_cluster->frame().notice().clear();
                newWindow().adopt(*session, target, view);
            } else {
                leaveCluster([&] { adopt(*session, target, view); });
            }
        });
}

void MainWindow::rememberPlace() {
    m_remembersPlace = true;
    restoreGeometry(QSettings().value(kGeometrySetting).toByteArray());
}

bool MainWindow::focusNextPrevChild(bool next) {
    return tabThroughLayouts(*this, next);
}

void MainWindow::changeEvent(QEvent* event) {
    if (event->type() == QEvent::WindowStateChange) {
        setUpdatesEnabled(!isMinimized());
    }
    // Another window, or the CLI, may have saved one meanwhile.
    if (event->type() == QEvent::ActivationChange && isActiveWindow() && !m_cluster) {
        m_desk.refresh();
    }
    QStackedWidget::changeEvent(event);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (m_cluster && m_cluster->operating()) {
        event->ignore();
        leaveCluster([this] { close(); });
        return;
    }
    if (m_remembersPlace) {
        QSettings().setValue(kGeometrySetting, saveGeometry());
    }
    // The first window outlives its closing, and must not go on polling.
    ++m_openRequests;
    m_cluster.reset();
}

MainWindow& MainWindow::newWindow() {
    // This window's login and TLS options are not for another cluster.
    auto* window = new MainWindow({}, m_background);
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->m_remembersPlace = m_remembersPlace;
    window->resize(size());
    window->show();
    return *window;
}

std::optional<Target> MainWindow::droppable(const QMimeData& data) const {
    // A slip of the mouse must not cancel a plan.
    if (m_cluster && m_cluster->operating()) {
        return std::nullopt;
    }
    if (const QList<QUrl> urls = data.urls(); urls.size() == 1 && urls.front().isLocalFile()) {
        return FileTarget{urls.front().toLocalFile().toStdString()};
    }
    if (WelcomeView::listsNodes(data.text())) {
        return PastedTarget{data.text().toStdString()};
    }
    return std::nullopt;
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(droppable(*event->mimeData()).has_value());
}

void MainWindow::dropEvent(QDropEvent* event) {
    if (const auto target = droppable(*event->mimeData())) {
        // A move would make the source delete it.
        event->setDropAction(Qt::CopyAction);
        event->accept();
        open(*target);
    }
}

std::function<Result<Target>()> MainWindow::readerOf(const QString& text) const {
    return [typed = text.toStdString(), link = m_link, seeds = m_linkSeeds] {
        const auto target = parseTarget(typed, link);
        const LiveTarget* live = target ? liveTargetIn(*target) : nullptr;
        // One cluster's login, certificates and --insecure are not for the next.
        return seeds.empty() || (live != nullptr && live->seeds == seeds) ? target : parseTarget(typed);
    };
}

void MainWindow::openTyped(const QString& text) {
    m_background->run(this, readerOf(text), [this, request = ++m_openRequests](const Result<Target>& target) {
        if (request == m_openRequests && target) {
            open(*target);
        } else if (request == m_openRequests) {
            report(target.error());
        }
    });
}

void MainWindow::editTyped(const QString& text) {
    m_background->run(this, readerOf(text), [this](const Result<Target>& target) {
        const LiveTarget* live = target ? std::get_if<LiveTarget>(&*target) : nullptr;
        const LiveTarget start =
            live != nullptr ? *live : LiveTarget{{}, m_linkSeeds.empty() ? m_link : LinkOptions()};
        m_desk.edit(start, formOf(start));
    });
}

void MainWindow::adopt(const std::shared_ptr<Session>& session, const Target& target, const QString& view) {
    m_cluster = std::make_unique<OpenCluster>(session, *m_background);
    ClusterFrame* frame = &m_cluster->frame();
    frame->showView(view);
    frame->notice().say(Token::Warning, std::exchange(m_note, {}));
    if (!view.isEmpty() && frame->currentView().objectName() != view) {
        frame->notice().say(Token::Warning,
                            "The " + view +
                                " view exists only for a simulated cluster. Open a twin of this one.");
    }
    setCurrentIndex(addWidget(frame));
    frame->setFocus();
    setWindowTitle(qs(session->origin().name) + " – Slotscope");
    m_welcome->showIdle();
    m_welcome->forgetLogin();
    if (const LiveTarget* live = liveTargetIn(target); live != nullptr && m_linkSeeds.empty()) {
        m_linkSeeds = live->seeds;
    }
    connect(frame, &ClusterFrame::openFileRequested, this, &MainWindow::chooseFileToOpen);
    connect(frame, &ClusterFrame::newWindowRequested, this, [this] { newWindow(); });
    if (const auto* live = std::get_if<LiveTarget>(&target)) {
        m_desk.serve(frame->connectionBanner(), *live);
        connect(frame, &ClusterFrame::editorRequested, this,
                [this, live = *live] { m_desk.editInUse(live); });
    }
    connect(m_cluster.get(), &OpenCluster::twinMade, this, [this](const Scenario& twin) { open(twin); });
    // Queued, because leaving deletes the button that asked.
    connect(
        frame, &ClusterFrame::closeRequested, this,
        [this] {
            leaveCluster([this] {
                m_welcome->setFocus();
                m_desk.refresh();
            });
        },
        Qt::QueuedConnection);
    Q_EMIT opened();
}

void MainWindow::report(const Error& error) {
    if (m_cluster) {
        m_welcome->showIdle();
        m_cluster->frame().notice().say(Token::Danger, inAppWords(error.message));
    } else {
        m_welcome->showError(error);
    }
    Q_EMIT openFailed(error);
}

void MainWindow::leaveCluster(const std::function<void()>& then) {
    if (m_cluster && m_cluster->operating()) {
        const auto leave = [this, then] {
            QMetaObject::invokeMethod(
                this, [this, then] { leaveCluster(then); }, Qt::QueuedConnection);
        };
        confirm(this, "Stop the plan that is running on " + qs(m_cluster->session().origin().name) + "?",
                "Closing stops it at the next point where no slot is open. What it has done stays, and it "
                "can be finished later from Operations.",
                "Stop the plan and close", [this, leave] {
                    if (m_cluster && m_cluster->operating()) {
                        m_cluster->cancelThen(leave);
                    } else {
                        leave();
                    }
                });
        return;
    }
    m_cluster.reset();
    setWindowTitle("Slotscope");
    then();
}

void MainWindow::chooseFileToOpen() {
    QFileDialog* dialog = snapshotDialog(this, "Open a snapshot or a list of nodes");
    dialog->setNameFilters(
        {"Snapshots, lists of nodes and histories (*.json *.conf *.txt *.sqlite)", "All files (*)"});
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this,
            [this](const QString& path) { open(FileTarget{path.toStdString()}); });
    dialog->open();
}

} // namespace slotscope
