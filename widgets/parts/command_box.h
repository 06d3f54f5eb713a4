#pragma once

#include <QWidget>

class QLabel;
class QPlainTextEdit;

namespace slotscope {

/// A command to run elsewhere, ready to copy, above a note on it.
class CommandBox : public QWidget {
public:
    CommandBox();
    void setCommand(const QString& command, const QString& note);

private:
    QPlainTextEdit* m_command;
    QLabel* m_note;
};

} // namespace slotscope
