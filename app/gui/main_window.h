#pragma once

#include "app/gui/connection_desk.h"
#include "app/gui/open_cluster.h"

#include <QStackedWidget>

class QMimeData;

namespace slotscope {

class WelcomeView;

/// The welcome, or one open cluster. Each further cluster has a window of its own.
class MainWindow : public QStackedWidget {
    Q_OBJECT
public:
    /// `link` is what the first live target starts from.
    explicit MainWindow(LinkOptions link = {},
                        std::shared_ptr<Background> background = std::make_shared<Background>());

    /// In place of this window's cluster, or in a new window while a plan runs here.
    void open(const Target& target, const QString& view = {});
    /// Takes the size and place that a window last closed with, if any, and stores its own on closing.
    void rememberPlace();
    ConnectionDesk& connections() { return m_desk; }
    WelcomeView& welcome() { return *m_welcome; }
    /// Null while the welcome shows.
    OpenCluster* cluster() { return m_cluster.get(); }

Q_SIGNALS:
    void opened();
    void openFailed(const Error& error);

protected:
    bool focusNextPrevChild(bool next) override;
    void changeEvent(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    std::function<Result<Target>()> readerOf(const QString& text) const;
    void openTyped(const QString& text);
    void editTyped(const QString& text);
    MainWindow& newWindow();
    /// None for what is neither a file nor a list of nodes, and while a plan runs.
    std::optional<Target> droppable(const QMimeData& data) const;
    void adopt(const std::shared_ptr<Session>& session, const Target& target, const QString& view);
    void report(const Error& error);
    /// Closes the cluster and then calls `then`. A running plan is cancelled first, if the user agrees.
    void leaveCluster(const std::function<void()>& then);
    void chooseFileToOpen();

    LinkOptions m_link;
    std::vector<Address> m_linkSeeds; ///< of the cluster that it was first used for
    /// Shared, so that closing one window never makes the others wait for its calls.
    std::shared_ptr<Background> m_background;
    WelcomeView* m_welcome;
    ConnectionDesk m_desk;
    std::unique_ptr<OpenCluster> m_cluster;
    QString m_note; ///< on saving the connection that is being opened
    int m_openRequests = 0;
    bool m_remembersPlace = false;
};

} // namespace slotscope
