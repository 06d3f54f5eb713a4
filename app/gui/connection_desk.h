#pragma once

#include "app/gui/background.h"
#include "app/session/target.h"
#include "widgets/connect/connection_form.h"

#include <functional>
#include <string>
#include <vector>

namespace slotscope {

class ConnectionBanner;
class ConnectionDialog;
class SavedList;

/// Does what a window's saved connections, connection editor and connection banner ask for.
class ConnectionDesk : public QObject {
    Q_OBJECT
public:
    ConnectionDesk(QWidget& window, SavedList& list, Background& background);

    /// Reads the saved connections again.
    void refresh();
    /// Opens the editor. `form` is what it starts with, and `before` what saving replaces. One that
    /// is `inUse` is opened again on saving, so that the window obeys what was saved.
    ConnectionDialog& edit(const LiveTarget& before, const ConnectionForm& form, bool inUse = false);
    /// For the window's own connection, as it is saved by now.
    void editInUse(const LiveTarget& connection);
    /// Asks for a user and a password, and then for the target to be opened with them.
    void askForLogin(const Target& target, const QString& reason, const QString& view);
    void serve(ConnectionBanner& banner, const LiveTarget& connection);

Q_SIGNALS:
    void listed();
    void openWanted(const Target& target, const QString& view);
    void noted(const Error& note);

private:
    void withSaved(const std::string& name, const std::function<void(const LiveTarget&)>& then);
    void submit(ConnectionDialog& dialog, const LiveTarget& before, const ConnectionForm& form, bool open);
    void note(const Result<std::string>& outcome);

    QWidget& m_window;
    SavedList& m_list;
    Background& m_background;
    int m_listings = 0;
};

/// The live target in it, or in what it is a twin of; else null.
const LiveTarget* liveTargetIn(const Target& target);

} // namespace slotscope
