#include "widgets/parts/command_box.h"

#include "widgets/parts/controls.h"
#include "widgets/parts/layout.h"
#include "widgets/parts/text.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QPlainTextEdit>

namespace slotscope {

CommandBox::CommandBox() : m_command(new QPlainTextEdit), m_note(paragraph({}, TextStyle::Muted)) {
    m_command->setObjectName("command");
    m_command->setAccessibleName("The provider's command");
    m_command->setReadOnly(true);
    m_command->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_command->setFont(fontOf(TextStyle::Code));
    m_command->setFixedHeight(84);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    QPushButton* copy = makeButton("copyCommand", "Copy", ButtonKind::Primary, "clipboard");
    fill(this, column({m_command, row({{m_note, 1}, copy})}, 10));
    connect(copy, &QPushButton::clicked, this,
            [this] { QGuiApplication::clipboard()->setText(m_command->toPlainText()); });
}

void CommandBox::setCommand(const QString& command, const QString& note) {
    // Setting the same text again would drop the user's selection.
    if (command != m_command->toPlainText()) {
        m_command->setPlainText(command);
    }
    m_note->setText(note);
}

} // namespace slotscope
