#include "widgets/parts/confirm.h"

#include "widgets/parts/controls.h"
#include "widgets/parts/status.h"
#include "widgets/theme/icons.h"

#include <QDialog>

namespace slotscope {

void confirm(QWidget* asker, const QString& question, const QString& consequences, const QString& action,
             const std::function<void()>& then, const QString& name) {
    auto* dialog = new QDialog(asker);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Slotscope");
    dialog->setFixedWidth(480);
    QLabel* heading = paragraph(question, TextStyle::Title);
    heading->setObjectName("question");
    QPushButton* decline = makeButton("decline", "Cancel");
    QPushButton* agree = makeButton("agree", plainCaption(action), ButtonKind::Primary);
    QBoxLayout* lines = fill(dialog,
                             column({row({new IconLabel(toneIcon(Token::Warning), 20), {heading, 1}}),
                                     {paragraph(consequences, TextStyle::Muted), 1},
                                     row({kSpring, decline, agree}, 8)},
                                    16),
                             20);
    if (!name.isEmpty()) {
        QLineEdit* field = makeField("typedName", "The name, to confirm", {});
        lines->insertLayout(2, column({paragraph("To confirm, type " + name), field}, 6));
        agree->setEnabled(false);
        QObject::connect(field, &QLineEdit::textChanged, agree,
                         [agree, name](const QString& typed) { agree->setEnabled(typed.trimmed() == name); });
        field->setFocus();
    }
    decline->setDefault(true);
    QObject::connect(decline, &QPushButton::clicked, dialog, &QDialog::reject);
    QObject::connect(agree, &QPushButton::clicked, dialog, &QDialog::accept);
    QObject::connect(dialog, &QDialog::accepted, asker, then);
    dialog->setFixedHeight(dialog->heightForWidth(dialog->width()));
    dialog->open();
}

} // namespace slotscope
