#pragma once

#include <QWidget>

class QLabel;
class QPlainTextEdit;

namespace slotscope {

/// A command to run elsewhere, ready to copy, above a note on it.
class CommandBox : public QWidget {
public:
    enum class Size { Block, Line };
    /// A line has no note, and is as tall as its command.
    explicit CommandBox(Size size = Size::Block);
    void setCommand(const QString& command, const QString& note);

protected:
    void resizeEvent(QResizeEvent*) override { fitLine(); }

private:
    void fitLine();

    Size m_size;
    QPlainTextEdit* m_command;
    QLabel* m_note;
};

} // namespace slotscope
