#include "widgets/connect/connection_fields.h"

#include "widgets/connect/environment.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/layout.h"
#include "widgets/parts/text.h"

#include <QCheckBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QPlainTextEdit>

namespace slotscope {

ConnectionFields::ConnectionFields(ConnectionForm form, const QStringList& colours)
    : m_form(std::move(form)), m_rows(new QFormLayout(this)) {
    m_rows->setContentsMargins({});
    m_rows->setHorizontalSpacing(kGap);
    m_rows->setVerticalSpacing(7);
    QLineEdit* address = bind(m_form.addresses, "address", "Address", "host:port of any node, or of several");
    m_rows->addRow("Address", address);
    setFocusProxy(address);
    addLogin();
    addTls();
    addRoute();
    addProfile(colours);
}

ConnectionForm ConnectionFields::form() const {
    ConnectionForm form = m_form;
    LinkOptions& link = form.link;
    if (link.credentials.user.empty()) {
        link.credentials.user = Credentials().user;
    }
    if (!link.tls.enabled) {
        link.tls = {};
    }
    form.mapRules.clear();
    for (const QString& line : m_map->toPlainText().split('\n')) {
        if (!line.trimmed().isEmpty()) {
            form.mapRules.push_back(line.trimmed().toStdString());
        }
    }
    return form;
}

void ConnectionFields::focusMap() {
    m_map->setFocus();
    m_map->moveCursor(QTextCursor::EndOfLine);
}

void ConnectionFields::focusPassword() {
    m_password->setFocus();
}

QLineEdit* ConnectionFields::bind(std::string& text, const QString& objectName, const QString& purpose,
                                  const QString& placeholder) {
    QLineEdit* field = makeField(objectName, purpose, placeholder);
    field->setText(qs(text));
    connect(field, &QLineEdit::textChanged, this, [this, &text](const QString& typed) {
        text = (&text == &m_form.link.credentials.password ? typed : typed.trimmed()).toStdString();
        Q_EMIT edited(&text != &m_form.link.profile.name);
    });
    return field;
}

QCheckBox* ConnectionFields::bind(bool& flag, const QString& objectName, const QString& text) {
    auto* box = new QCheckBox(text);
    box->setObjectName(objectName);
    box->setChecked(flag);
    box->setMinimumHeight(24);
    connect(box, &QCheckBox::toggled, this, [this, &flag](bool checked) {
        flag = checked;
        Q_EMIT edited(&flag != &m_form.link.profile.readOnly);
    });
    return box;
}

QWidget* ConnectionFields::withChooser(QLineEdit* field) {
    QPushButton* choose =
        makeIconButton("choose:" + field->objectName(), "folder2-open", "Choose: " + field->accessibleName());
    connect(choose, &QPushButton::clicked, this, [this, field] {
        auto* dialog = new QFileDialog(this, field->accessibleName(), field->text());
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setFileMode(QFileDialog::ExistingFile);
        connect(dialog, &QFileDialog::fileSelected, field, &QLineEdit::setText);
        dialog->open();
    });
    return boxed(row({{field, 1}, choose}, 4));
}

void ConnectionFields::addLogin() {
    using Source = Profile::Password;
    Credentials& login = m_form.link.credentials;
    Source& source = m_form.link.profile.password;
    if (login.user == Credentials().user) {
        login.user.clear();
    }
    if (source == Source::None && !login.password.empty()) {
        source = Source::Ask;
    }
    m_rows->addRow("User", bind(login.user, "user", "User", "default"));
    m_password = bind(login.password, "password", "Password", source == Source::Keychain ? "As stored" : "");
    m_password->setEchoMode(QLineEdit::Password);
    auto* keeping = new Segmented("Where the password is kept", {"No password", "Ask each time", "Keychain"});
    keeping->setCurrent(static_cast<int>(source));
    keeping->setToolTip(
        "A password is never written to a file. Without a keychain, it is asked for each time");
    m_rows->addRow("Password", boxed(row({{m_password, 1}, keeping}, 8)));
    connect(keeping, &Segmented::chosen, this, [this, &source](int index) {
        source = static_cast<Source>(index);
        if (source == Source::None) {
            m_password->clear();
        }
        m_password->setPlaceholderText({});
        Q_EMIT edited(true);
    });
    connect(m_password, &QLineEdit::textEdited, this, [keeping, &source] {
        if (source == Source::None) {
            source = Source::Keychain;
            keeping->setCurrent(static_cast<int>(source));
        }
    });
}

void ConnectionFields::addTls() {
    TlsOptions& tls = m_form.link.tls;
    QCheckBox* enabled = bind(tls.enabled, "useTls", "Use TLS");
    QCheckBox* insecure = bind(tls.insecure, "insecure", "Do not verify the servers");
    m_rows->addRow("Encryption", boxed(row({enabled, insecure, kSpring}, 20)));
    std::vector<QWidget*> details{insecure};
    const auto add = [&](const QString& label, QWidget* field) {
        m_rows->addRow(label, field);
        details.push_back(field);
    };
    add("CA file", withChooser(bind(tls.caFile, "caFile", "CA file", "The system's authorities")));
    add("Certificate", withChooser(bind(tls.certFile, "certFile", "Client certificate", "None")));
    add("Private key", withChooser(bind(tls.keyFile, "keyFile", "Private key", "In the certificate's file")));
    add("Server name", bind(tls.serverName, "serverName", "Server name", "Each node's own"));
    for (QWidget* detail : details) {
        detail->setEnabled(tls.enabled);
        connect(enabled, &QCheckBox::toggled, detail, &QWidget::setEnabled);
    }
}

void ConnectionFields::addRoute() {
    SshOptions& ssh = m_form.link.ssh;
    m_rows->addRow("SSH host", bind(ssh.destination, "sshHost", "SSH host", "None, or [user@]host[:port]"));
    m_rows->addRow("SSH config",
                   withChooser(bind(ssh.configFile, "sshConfig", "SSH config", "~/.ssh/config")));
    m_map = new QPlainTextEdit(qs(fmt::format("{}", fmt::join(m_form.mapRules, "\n"))));
    m_map->setObjectName("addressMap");
    m_map->setAccessibleName("Address map");
    m_map->setPlaceholderText("announced=reachable, one a line, such as\n172.18.0.3:6379=localhost:7001");
    m_map->setTabChangesFocus(true);
    m_map->setFixedHeight(92);
    m_rows->addRow("Address map", m_map);
    connect(m_map, &QPlainTextEdit::textChanged, this, [this] { Q_EMIT edited(true); });
}

void ConnectionFields::addProfile(const QStringList& colours) {
    Profile& profile = m_form.link.profile;
    m_rows->addRow(
        "Name",
        boxed(row(
            {{bind(profile.name, "connectionName", "Name to save it under", "A name, such as prod-eu"), 1},
             bind(profile.readOnly, "readOnlyConnection", "Read-only")})));
    QStringList titles{"None"};
    for (const QString& colour : colours) {
        titles << colour.front().toUpper() + colour.mid(1);
    }
    auto* choice = new Segmented("The environment's colour", titles);
    choice->setCurrent(static_cast<int>(colours.indexOf(qs(profile.colour))) + 1);
    auto* mark = new EnvironmentMark(profile.colour);
    m_rows->addRow("Colour", boxed(row({choice, mark, kSpring}, 8)));
    connect(choice, &Segmented::chosen, this, [&profile, colours, mark](int index) {
        profile.colour = colours.value(index - 1).toStdString();
        mark->setColour(profile.colour);
    });
}

} // namespace slotscope
