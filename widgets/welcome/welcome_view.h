#pragma once

#include "cluster/result.h"

#include <QWidget>

class QLineEdit;
class QPushButton;

namespace slotscope {

class Notice;
class SavedList;

struct DemoChoice {
    QString target; ///< what the user would type to open it
    QString title;
    QString summary;
    QString facts;
    QString lookFor;
};

/// Where a cluster, a demo or a file is chosen.
class WelcomeView : public QWidget {
    Q_OBJECT
public:
    explicit WelcomeView(const std::vector<DemoChoice>& demos);

    /// Whether it has a node id in it, unlike an address or a URL.
    static bool listsNodes(const QString& text);

    void setTarget(const QString& target);
    /// Empties the field if it holds a URL with a login.
    void forgetLogin();
    void showIdle();
    void showOpening();
    void showError(const Error& error);
    SavedList& saved() { return *m_saved; }
    Notice& notice() { return *m_problem; }

Q_SIGNALS:
    void openRequested(const QString& target);
    /// With what the address field holds.
    void editorRequested(const QString& target);
    void openFileRequested();
    void pasted(const QString& text);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* makeConnectCard();
    QWidget* makeDemoTile(const DemoChoice& demo);
    void submit();
    void paste();

    QLineEdit* m_target;
    QPushButton* m_connect;
    SavedList* m_saved;
    Notice* m_problem;
};

} // namespace slotscope
