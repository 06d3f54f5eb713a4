#pragma once

#include "app/gui/open_cluster.h"

#include <QStackedWidget>

class QMimeData;

namespace slotscope {

class WelcomeView;

/// The welcome, or the one cluster that is open.
class MainWindow : public QStackedWidget {
    Q_OBJECT
public:
    /// `link` is what a live target starts from.
    explicit MainWindow(LinkOptions link = {});

    void open(const Target& target, const QString& view = {});
    WelcomeView& welcome() { return *m_welcome; }
    /// Null while the welcome shows.
    OpenCluster* cluster() { return m_cluster.get(); }

Q_SIGNALS:
    void opened();
    void openFailed(const Error& error);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void openTyped(const QString& text, const QString& user, const QString& password);
    /// None for what is neither a file nor a list of nodes, and while a plan runs.
    std::optional<Target> droppable(const QMimeData& data) const;
    void adopt(const std::shared_ptr<Session>& session, const QString& view);
    void report(const Error& error);
    /// Closes the cluster, once no plan runs on it, and then calls `then`.
    void leaveCluster(const std::function<void()>& then);
    void chooseFileToOpen();

    LinkOptions m_link;
    Background m_background;
    WelcomeView* m_welcome;
    std::unique_ptr<OpenCluster> m_cluster;
    int m_openRequests = 0;
};

} // namespace slotscope
