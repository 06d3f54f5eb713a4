#include "app/gui/screenshot.h"

#include "cluster/text.h"

#include <QCoreApplication>
#include <QEventLoop>
#include <QTimer>

namespace slotscope {

bool hasAllData(const ClusterState& state) {
    for (int index = 0; index < std::ssize(state.nodes()); ++index) {
        const Node& node = state.nodes()[index];
        const NodeStatus& status = state.statuses[index];
        const bool counted = node.slots.empty() || state.slots.keys.sum(node.slots);
        if (status.up() ? !status.rates || !counted
                        : status.reach == NodeStatus::Reach::Waiting && node.pollable()) {
            return false;
        }
    }
    return true;
}

Result<> awaitData(MainWindow& window, Duration patience) {
    QEventLoop loop;
    Result<> result;
    bool surveyed = false;
    QTimer giveUp;
    giveUp.callOnTimeout(&loop, &QEventLoop::quit);
    QObject::connect(&window, &MainWindow::openFailed, &loop, [&](const Error& error) {
        result = tl::unexpected(error);
        loop.quit();
    });
    QObject::connect(&window, &MainWindow::opened, &loop, [&] {
        // From the first update of the present, which a large demo takes a while to give.
        QObject::connect(window.cluster(), &OpenCluster::updated, &loop, [&] {
            if (!window.cluster()->latest().catchingUp && !giveUp.isActive()) {
                giveUp.start(std::chrono::ceil<std::chrono::milliseconds>(patience));
            }
        });
        const RunLog& runs = window.cluster()->frame().context().runs;
        const auto quitOnceComplete = [&] {
            const ClusterState& state = *window.cluster()->latest().state;
            ClusterFrame& frame = window.cluster()->frame();
            if (!runs.reading() || frame.shown().catchingUp ||
                (state.origin.canOperate() && !hasAllData(state))) {
                return;
            }
            const bool reads = frame.currentView().objectName() == "history";
            if (frame.currentView().complete() || (!reads && !state.origin.canOperate())) {
                loop.quit();
            } else if (!reads && !std::exchange(surveyed, true)) {
                // The background survey would take minutes.
                Q_EMIT frame.context().measuring.surveyRequested();
            }
        };
        QObject::connect(window.cluster(), &OpenCluster::updated, &loop, quitOnceComplete);
        const Rewind* rewind = &window.cluster()->frame().context().rewind;
        QObject::connect(rewind, &Rewind::overviewRead, &loop, quitOnceComplete);
        QObject::connect(rewind, &Rewind::compared, &loop, quitOnceComplete);
        QObject::connect(&runs, &RunLog::changed, &loop, quitOnceComplete);
    });
    loop.exec();
    return result;
}

Result<> awaitWelcome(MainWindow& window) {
    QEventLoop loop;
    QObject::connect(&window.connections(), &ConnectionDesk::listed, &loop, &QEventLoop::quit);
    window.connections().refresh();
    loop.exec();
    return {};
}

Result<> saveScreenshot(QWidget& window, const QString& path) {
    // A layout that changes asks its parent's to follow, one round of events later.
    for (int round = 0; round < 4; ++round) {
        QCoreApplication::processEvents();
    }
    if (!window.grab().save(path, "PNG")) {
        return badInput("Cannot write {}: check that its folder exists and may be written to.",
                        printable(path.toStdString()));
    }
    return {};
}

} // namespace slotscope
