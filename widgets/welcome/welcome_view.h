#pragma once

#include "cluster/result.h"

#include <QWidget>

class QLineEdit;
class QPushButton;

namespace slotscope {

class Notice;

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
    void showIdle();
    void showOpening();
    /// A login error brings out the fields for a user and a password.
    void showError(const Error& error);

Q_SIGNALS:
    /// The user and the password are empty unless they were asked for.
    void openRequested(const QString& target, const QString& user, const QString& password);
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
    QLineEdit* m_user;
    QLineEdit* m_password;
    QWidget* m_login;
    Notice* m_problem;
};

} // namespace slotscope
