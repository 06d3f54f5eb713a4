#include "app/gui/connection_desk.h"

#include "app/gui/connection_forms.h"
#include "app/session/saved_connections.h"
#include "widgets/connect/connection_banner.h"
#include "widgets/connect/connection_dialog.h"
#include "widgets/connect/connection_fields.h"
#include "widgets/connect/saved_list.h"
#include "widgets/parts/confirm.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace slotscope {
namespace {

Target withLogin(Target target, const Credentials& login) {
    if (auto* twin = std::get_if<TwinTarget>(&target)) {
        twin->original = std::make_shared<Target>(withLogin(*twin->original, login));
    } else {
        std::get<LiveTarget>(target).link.credentials = login;
    }
    return target;
}

/// Without a name there is nothing to look a password up by.
LiveTarget readyToDial(LiveTarget connection) {
    if (connection.link.profile.name.empty()) {
        connection.link.profile.password = Profile::Password::None;
    }
    return connection;
}

} // namespace

const LiveTarget* liveTargetIn(const Target& target) {
    const auto* twin = std::get_if<TwinTarget>(&target);
    return twin != nullptr ? liveTargetIn(*twin->original) : std::get_if<LiveTarget>(&target);
}

ConnectionDesk::ConnectionDesk(QWidget& window, SavedList& list, Background& background)
    : m_window(window), m_list(list), m_background(background) {
    connect(&list, &SavedList::openRequested, this, [this](const std::string& name) {
        withSaved(name, [this](const LiveTarget& saved) { Q_EMIT openWanted(saved, {}); });
    });
    connect(&list, &SavedList::editRequested, this, [this](const std::string& name) {
        withSaved(name, [this](const LiveTarget& saved) { edit(saved, formOf(saved)); });
    });
    connect(&list, &SavedList::removeRequested, this, [this](const std::string& name) {
        m_background.run(
            this, [name] { return removeConnection(name); },
            [this](const Result<std::string>& removed) { note(removed); });
    });
}

void ConnectionDesk::refresh() {
    m_background.run(this, listConnections,
                     [this, listing = ++m_listings](const Result<std::vector<LiveTarget>>& saved) {
                         if (listing != m_listings) {
                             return;
                         }
                         std::vector<ConnectionForm> forms;
                         if (saved) {
                             std::ranges::transform(*saved, std::back_inserter(forms), formOf);
                         } else {
                             Q_EMIT noted(saved.error());
                         }
                         m_list.setConnections(forms);
                         Q_EMIT listed();
                     });
}

ConnectionDialog& ConnectionDesk::edit(const LiveTarget& before, const ConnectionForm& form, bool inUse) {
    auto* dialog =
        new ConnectionDialog(form, {kConnectionColours.begin(), kConnectionColours.end()}, &m_window);
    connect(dialog, &ConnectionDialog::testRequested, this,
            [this, dialog, before](const ConnectionForm& tested, bool withPlans) {
                m_background.run(
                    dialog,
                    [tested, before, withPlans] {
                        return readForm(tested, before).and_then([&](const LiveTarget& connection) {
                            return testConnection(readyToDial(connection),
                                                  withPlans ? Access::Operate : Access::ReadOnly);
                        });
                    },
                    [dialog, revision = dialog->revision()](const Result<ConnectionReport>& report) {
                        if (revision == dialog->revision()) {
                            dialog->showReport(report);
                        }
                    });
            });
    connect(dialog, &ConnectionDialog::submitted, this,
            [this, dialog, before, inUse](const ConnectionForm& done, bool open) {
                submit(*dialog, before, done, open || inUse);
            });
    dialog->open();
    return *dialog;
}

void ConnectionDesk::editInUse(const LiveTarget& connection) {
    m_background.run(
        this,
        [connection] {
            const std::string& name = connection.link.profile.name;
            return findConnection(name, {.credentials = connection.link.credentials}).value_or(connection);
        },
        [this](const LiveTarget& current) { edit(current, formOf(current), true); });
}

void ConnectionDesk::askForLogin(const Target& target, const QString& reason, const QString& view) {
    const LiveTarget& live = *liveTargetIn(target);
    const std::string& user = live.link.credentials.user;
    askForPassword(&m_window, "Log in to " + qs(originOf(live).name), reason,
                   user == Credentials().user ? QString() : qs(user),
                   [this, target, view](const QString& typedUser, const QString& password) {
                       Credentials login{.password = password.toStdString()};
                       login.user = typedUser.isEmpty() ? login.user : typedUser.toStdString();
                       Q_EMIT openWanted(withLogin(target, login), view);
                   });
}

void ConnectionDesk::serve(ConnectionBanner& banner, const LiveTarget& connection) {
    connect(&banner, &ConnectionBanner::loginWanted, this, [this, connection] {
        askForLogin(connection, "Nodes refuse the login. Its password may have changed.", {});
    });
    connect(&banner, &ConnectionBanner::mapWanted, this,
            [this, connection](const std::vector<Address>& announced) {
                edit(connection, formToMap(connection, announced), true).fields().focusMap();
            });
    connect(&banner, &ConnectionBanner::refusalSuspected, this, [this, &banner, connection] {
        m_background.run(
            &banner, [connection] { return testConnection(connection, Access::ReadOnly); },
            [this, &banner, connection](const Result<ConnectionReport>& report) {
                banner.setMissing(report.value_or(ConnectionReport()).missing);
                connect(&banner, &ConnectionBanner::grantsWanted, this, [this, connection, report] {
                    edit(connection, formOf(connection), true).showReport(report);
                });
            });
    });
}

void ConnectionDesk::withSaved(const std::string& name, const std::function<void(const LiveTarget&)>& then) {
    m_background.run(
        this, [name] { return findConnection(name); },
        [this, then](const Result<LiveTarget>& saved) {
            if (saved) {
                then(*saved);
            } else {
                note(passOn(saved));
            }
        });
}

void ConnectionDesk::submit(ConnectionDialog& dialog, const LiveTarget& before, const ConnectionForm& form,
                            bool open) {
    using Saved = std::pair<LiveTarget, std::string>;
    m_background.run(
        this,
        [form, before] {
            return readForm(form, before).and_then([&](const LiveTarget& connection) {
                return (connection.link.profile.name.empty() ? Result<std::string>()
                                                             : saveInPlaceOf(before, connection))
                    .map([&](const std::string& remark) { return Saved(connection, remark); });
            });
        },
        [this, asker = QPointer(&dialog), open](const Result<Saved>& saved) {
            if (asker && !saved) {
                asker->showProblem(saved.error());
                return;
            }
            if (asker) {
                asker->accept();
                if (open) {
                    Q_EMIT openWanted(readyToDial(saved->first), {});
                }
            }
            note(saved.map([](const Saved& both) { return both.second; }));
        });
}

void ConnectionDesk::note(const Result<std::string>& outcome) {
    if (!outcome || !outcome->empty()) {
        Q_EMIT noted(outcome ? Error{Error::Kind::Refused, *outcome} : outcome.error());
    }
    refresh();
}

} // namespace slotscope
