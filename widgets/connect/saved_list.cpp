#include "widgets/connect/saved_list.h"

#include "widgets/connect/environment.h"
#include "widgets/parts/confirm.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/status.h"

#include <QGridLayout>

namespace slotscope {
namespace {

QString routeOf(const ConnectionForm& connection) {
    QStringList facts{qs(connection.addresses)};
    if (connection.link.tls.enabled) {
        facts << (connection.link.tls.insecure ? "TLS, not verified" : "TLS");
    }
    if (!connection.link.ssh.destination.empty()) {
        facts << "through " + qs(connection.link.ssh.destination);
    }
    return facts.join(" · ");
}

} // namespace

SavedList::SavedList() {
    fill(this, column({new Label("Saved connections", TextStyle::Strong)}, 10));
    hide();
}

void SavedList::setConnections(const std::vector<ConnectionForm>& connections) {
    if (connections == m_connections) {
        return;
    }
    m_connections = connections;
    if (m_tiles != nullptr) {
        m_tiles->hide();
        m_tiles->deleteLater();
    }
    constexpr int kAcross = 2;
    m_tiles = new QWidget;
    auto* grid = new QGridLayout(m_tiles);
    grid->setContentsMargins({});
    grid->setSpacing(kGap);
    for (int index = 0; index < std::ssize(connections); ++index) {
        grid->addWidget(makeTile(connections[index]), index / kAcross, index % kAcross);
    }
    for (int index = 0; index < kAcross; ++index) {
        grid->setColumnStretch(index, 1);
    }
    layout()->addWidget(m_tiles);
    setVisible(!connections.empty());
}

QWidget* SavedList::makeTile(const ConnectionForm& connection) {
    const Profile& profile = connection.link.profile;
    const QString name = qs(profile.name);
    auto* tile = new TileButton;
    tile->setObjectName("@" + name);
    tile->setAccessibleName(name);
    tile->setAccessibleDescription(routeOf(connection) + (profile.readOnly ? ", read-only" : ""));
    tile->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QPushButton* edit = makeIconButton("edit@" + name, "pencil", "Edit " + name);
    QPushButton* remove = makeIconButton("remove@" + name, "trash3", "Remove " + name);
    QBoxLayout* line = row(
        {new EnvironmentMark(profile.colour),
         {column({new Label(name, TextStyle::Strong), new Label(routeOf(connection), TextStyle::Caption)}, 1),
          1}},
        10);
    if (profile.readOnly) {
        auto* mark = new Badge;
        mark->set(Token::Muted, "Read-only", "lock-fill");
        mark->setMinimumWidth(mark->sizeHint().width());
        line->addWidget(mark);
    }
    line->addLayout(row({edit, remove}, 0));
    fill(tile, line, 10);

    connect(tile, &QPushButton::clicked, this, [this, profile] { Q_EMIT openRequested(profile.name); });
    connect(edit, &QPushButton::clicked, this, [this, profile] { Q_EMIT editRequested(profile.name); });
    connect(remove, &QPushButton::clicked, this, [this, name, profile] {
        confirm(
            this, "Remove " + name + "?",
            "Its settings are forgotten, and so is its password in the keychain. The cluster is not touched.",
            "Remove", [this, profile] { Q_EMIT removeRequested(profile.name); });
    });
    return tile;
}

} // namespace slotscope
