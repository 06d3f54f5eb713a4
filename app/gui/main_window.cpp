#include "app/gui/main_window.h"

#include "widgets/parts/status.h"
#include "widgets/theme/icons.h"
#include "widgets/welcome/welcome_view.h"

#include <QCloseEvent>
#include <QFileDialog>
#include <QMimeData>

namespace slotscope {
namespace {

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

MainWindow::MainWindow(LinkOptions link)
    : m_link(std::move(link)), m_welcome(new WelcomeView(demoChoices())) {
    setWindowTitle("Slotscope");
    setWindowIcon(logoIcon());
    setAcceptDrops(true);
    addWidget(m_welcome);
    m_welcome->setFocus();
    connect(m_welcome, &WelcomeView::openRequested, this, &MainWindow::openTyped);
    connect(m_welcome, &WelcomeView::pasted, this,
            [this](const QString& text) { open(PastedTarget{text.toStdString()}); });
    connect(m_welcome, &WelcomeView::openFileRequested, this, &MainWindow::chooseFileToOpen);
}

void MainWindow::open(const Target& target, const QString& view) {
    m_welcome->showOpening();
    m_background.run(
        this, [target] { return Session::open(target); },
        [this, view, request = ++m_openRequests](const Result<std::shared_ptr<Session>>& session) {
            if (request != m_openRequests) {
                return;
            }
            if (session) {
                leaveCluster([this, view, next = *session] { adopt(next, view); });
            } else {
                report(session.error());
            }
        });
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (m_cluster && m_cluster->operating()) {
        event->ignore();
        leaveCluster([this] { close(); });
    }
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

void MainWindow::openTyped(const QString& text, const QString& user, const QString& password) {
    LinkOptions link = m_link;
    if (!user.isEmpty()) {
        link.credentials.user = user.toStdString();
    }
    if (!password.isEmpty()) {
        link.credentials.password = password.toStdString();
    }
    if (const auto target = parseTarget(text.toStdString(), link)) {
        open(*target);
    } else {
        ++m_openRequests;
        report(target.error());
    }
}

void MainWindow::adopt(const std::shared_ptr<Session>& session, const QString& view) {
    m_cluster = std::make_unique<OpenCluster>(session, m_background);
    ClusterFrame* frame = &m_cluster->frame();
    frame->showView(view);
    if (!view.isEmpty() && frame->currentView().objectName() != view) {
        frame->notice().say(Token::Warning,
                            "The " + view +
                                " view exists only for a simulated cluster. Open a twin of this one.");
    }
    setCurrentIndex(addWidget(frame));
    frame->setFocus();
    setWindowTitle(qs(session->origin().name) + " – Slotscope");
    m_welcome->showIdle();
    connect(frame, &ClusterFrame::openFileRequested, this, &MainWindow::chooseFileToOpen);
    connect(m_cluster.get(), &OpenCluster::twinMade, this, [this](const Scenario& twin) { open(twin); });
    // Queued, because leaving deletes the button that asked.
    connect(
        frame, &ClusterFrame::closeRequested, this,
        [this] { leaveCluster([this] { m_welcome->setFocus(); }); }, Qt::QueuedConnection);
    Q_EMIT opened();
}

void MainWindow::report(const Error& error) {
    if (m_cluster) {
        m_welcome->showIdle();
        m_cluster->frame().notice().say(Token::Danger, qs(error.message));
    } else {
        m_welcome->showError(error);
    }
    Q_EMIT openFailed(error);
}

void MainWindow::leaveCluster(const std::function<void()>& then) {
    if (m_cluster && m_cluster->operating()) {
        m_cluster->cancelThen([this, then] {
            QMetaObject::invokeMethod(
                this, [this, then] { leaveCluster(then); }, Qt::QueuedConnection);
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
