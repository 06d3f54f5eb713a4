#include "widgets/parts/confirm.h"

#include "widgets/parts/controls.h"
#include "widgets/parts/status.h"
#include "widgets/theme/icons.h"

#include <QDialog>
#include <QIntValidator>

namespace slotscope {
namespace {

/// `entry` may be null. Returns the button that agrees.
QPushButton* openQuestion(QWidget* asker, Token tone, const QString& question, const QString& consequences,
                          QLayout* entry, const QString& action, const std::function<void()>& then) {
    auto* dialog = new QDialog(asker);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Slotscope");
    dialog->setFixedWidth(480);
    QLabel* heading = paragraph(question, TextStyle::Title);
    heading->setObjectName("question");
    QPushButton* decline = makeButton("decline", "Cancel");
    QPushButton* agree = makeButton("agree", plainCaption(action), ButtonKind::Primary);
    QBoxLayout* lines = fill(dialog,
                             column({row({new IconLabel(toneIcon(tone), 20), {heading, 1}}),
                                     {paragraph(consequences, TextStyle::Muted), 1},
                                     row({kSpring, decline, agree}, 8)},
                                    16),
                             20);
    if (entry != nullptr) {
        lines->insertLayout(2, entry);
        dialog->findChild<QLineEdit*>()->setFocus();
    }
    (tone == Token::Warning ? decline : agree)->setDefault(true);
    QObject::connect(decline, &QPushButton::clicked, dialog, &QDialog::reject);
    QObject::connect(agree, &QPushButton::clicked, dialog, &QDialog::accept);
    QObject::connect(dialog, &QDialog::accepted, asker, then);
    dialog->setFixedHeight(dialog->heightForWidth(dialog->width()));
    dialog->open();
    return agree;
}

} // namespace

void confirm(QWidget* asker, const QString& question, const QString& consequences, const QString& action,
             const std::function<void()>& then, const QString& name) {
    if (name.isEmpty()) {
        openQuestion(asker, Token::Warning, question, consequences, nullptr, action, then);
        return;
    }
    QLineEdit* field = makeField("typedName", "The name, to confirm", {});
    QPushButton* agree =
        openQuestion(asker, Token::Warning, question, consequences,
                     column({paragraph("To confirm, type " + name), field}, 6), action, then);
    agree->setEnabled(false);
    QObject::connect(field, &QLineEdit::textChanged, agree,
                     [agree, name](const QString& typed) { agree->setEnabled(typed.trimmed() == name); });
}

void askForCount(QWidget* asker, const QString& question, const QString& meaning, const QString& counted,
                 int most, const QString& action, const std::function<void(int)>& then) {
    QLineEdit* field = makeField("count", counted, {});
    auto* whole = new QIntValidator(0, most, field);
    whole->setLocale(QLocale::c());
    field->setValidator(whole);
    field->setText("0");
    field->selectAll();
    field->setFixedWidth(80);
    QPushButton* agree =
        openQuestion(asker, Token::Accent, question, meaning,
                     row({{new Label(QString("%1 (0 to %2)").arg(counted).arg(most)), 1}, field}), action,
                     [field, then] { then(field->text().toInt()); });
    QObject::connect(field, &QLineEdit::textChanged, agree,
                     [agree, field] { agree->setEnabled(field->hasAcceptableInput()); });
}

void askForPassword(QWidget* asker, const QString& heading, const QString& reason, const QString& user,
                    const std::function<void(const QString& user, const QString& password)>& then) {
    QLineEdit* name = makeField("user", "User", "User (default)");
    QLineEdit* password = makeField("password", "Password", "Password");
    name->setText(user);
    password->setEchoMode(QLineEdit::Password);
    openQuestion(asker, Token::Accent, heading, reason, row({name, password}, 8), "Log in",
                 [name, password, then] { then(name->text().trimmed(), password->text()); });
    password->setFocus();
}

} // namespace slotscope
