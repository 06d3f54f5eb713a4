#pragma once

#include "app/gui/main_window.h"
#include "link/transport.h"
#include "tests/support/waiting.h"
#include "widgets/guide/guide.h"

namespace slotscope {

/// Uses the real window as a user would. It finds only widgets that show, and throws where it cannot go on.
class WindowDriver {
public:
    explicit WindowDriver(LinkOptions link = {});

    /// Each returns once the cluster's data is on screen.
    void open(const Target& target);
    void connectTo(const std::string& target);
    void waitForData();

    const ClusterState& state() { return *window.cluster()->latest().state; }
    Node primaryOf(int shard) { return state().primaryOf(*state().shardNumbered(shard)); }
    Node replicaOf(int shard) { return state().nodes()[state().shardNumbered(shard)->replicas.at(0)]; }

    /// Null if none shows.
    template <class Kind = QWidget>
    Kind* shown(const QString& name = {}) {
        const auto all = window.findChildren<Kind*>(name);
        const auto found = std::ranges::find_if(all, &QWidget::isVisible);
        return found == all.end() ? nullptr : *found;
    }

    template <class Kind = QWidget>
    Kind& await(const QString& name = {}) {
        waitUntil(name.toStdString() + " shows", [&] { return shown<Kind>(name) != nullptr; });
        return *shown<Kind>(name);
    }

    /// A label's, a button's or a field's.
    std::string text(const QString& name) { return await(name).property("text").toString().toStdString(); }
    bool enabled(const QString& name) { return await(name).isEnabled(); }
    /// Whether a label that shows contains `words`.
    bool says(const QString& words);
    /// Waits until it is enabled.
    void click(const QString& name);
    /// Replaces what the field holds.
    void type(const QString& name, const std::string& text);
    /// Of the table that shows under this name, a line a row, with | between cells.
    std::string rows(const QString& table);
    void clickRow(const QString& table, const std::string& key);
    /// Answers the file dialog.
    void chooseFile(const std::string& path);

    /// Each goes from the guide's goal to its finished checks.
    void checkMove(const std::string& slots, int shard);
    void checkFailover(const NodeId& replica);
    void runChecks();
    void acceptRisks();
    /// Goes from a preview to the outcome.
    std::string applyPreviewed();
    /// The result's headline, and its message unless the plan is done.
    std::string outcome();

    /// The one window that shows beside this one.
    MainWindow& otherWindow();
    /// Writes NAME.png of the top dialog or the window, if SLOTSCOPE_PHOTOS names a folder.
    void photograph(const QString& name);

    /// As another program would, to a node of the simulated cluster.
    void sendToSimulator(const Address& address, const Command& command);

    MainWindow window;
};

} // namespace slotscope
