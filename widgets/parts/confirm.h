#pragma once

#include <QWidget>

#include <functional>

namespace slotscope {

/// Asks in a dialog, and calls `then` if the user presses `action`. Enter and Esc decline. Given a
/// `name`, the user must type that first.
void confirm(QWidget* asker, const QString& question, const QString& consequences, const QString& action,
             const std::function<void()>& then, const QString& name = {});

/// Asks for a whole number from 0 to `most`, and calls `then` with it if the user presses `action`.
void askForCount(QWidget* asker, const QString& question, const QString& meaning, const QString& counted,
                 int most, const QString& action, const std::function<void(int)>& then);

/// Asks for a user, which may stay empty, and a password.
void askForPassword(QWidget* asker, const QString& heading, const QString& reason, const QString& user,
                    const std::function<void(const QString& user, const QString& password)>& then);

} // namespace slotscope
