#include "widgets/parts/command_box.h"

#include "widgets/parts/controls.h"
#include "widgets/parts/layout.h"
#include "widgets/parts/text.h"

#include <QAbstractTextDocumentLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QPlainTextEdit>
#include <QTextBlock>

namespace slotscope {

CommandBox::CommandBox(Size size)
    : m_size(size), m_command(new QPlainTextEdit), m_note(paragraph({}, TextStyle::Muted)) {
    m_command->setObjectName("command");
    m_command->setAccessibleName("The command");
    m_command->setReadOnly(true);
    m_command->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_command->setFont(fontOf(TextStyle::Code));
    const bool line = size == Size::Line;
    m_command->setFixedHeight(line ? 32 : 84);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    QPushButton* copy =
        makeButton("copyCommand", "Copy", line ? ButtonKind::Plain : ButtonKind::Primary, "clipboard");
    if (line) {
        m_command->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        m_command->document()->setDocumentMargin(3);
        m_note->hide();
    }
    fill(this,
         line ? row({{m_command, 1}, m_note, copy}, 8) : column({m_command, row({{m_note, 1}, copy})}, 10));
    connect(copy, &QPushButton::clicked, this,
            [this] { QGuiApplication::clipboard()->setText(m_command->toPlainText()); });
}

void CommandBox::setCommand(const QString& command, const QString& note) {
    // Setting the same text again would drop the user's selection.
    if (command != m_command->toPlainText()) {
        m_command->setPlainText(command);
    }
    m_note->setText(note);
    fitLine();
}

void CommandBox::fitLine() {
    if (m_size == Size::Line) {
        const QTextDocument& text = *m_command->document();
        int lines = 0;
        for (QTextBlock block = text.begin(); block.isValid(); block = block.next()) {
            text.documentLayout()->blockBoundingRect(block); // wraps it now, not when it is painted
            lines += block.lineCount();
        }
        m_command->setFixedHeight(17 + lines * m_command->fontMetrics().lineSpacing());
    }
}

} // namespace slotscope
