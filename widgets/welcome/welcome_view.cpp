#include "widgets/welcome/welcome_view.h"

#include "widgets/connect/app_words.h"
#include "widgets/connect/saved_list.h"
#include "widgets/parts/card.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/status.h"
#include "widgets/theme/icons.h"

#include <QClipboard>
#include <QGridLayout>
#include <QGuiApplication>
#include <QKeyEvent>

namespace slotscope {

WelcomeView::WelcomeView(const std::vector<DemoChoice>& demos)
    : m_target(makeField("target", "Address or URL of any node", "host:port or redis://user@host:port")),
      m_connect(makeButton("connect", "Connect", ButtonKind::Primary)), m_saved(new SavedList),
      m_problem(new Notice("welcomeProblem")) {
    QBoxLayout* brand =
        row({new IconLabel(logoIcon(), 60),
             {column({new Label("Slotscope", TextStyle::Display),
                      new Label("See where a Redis or Valkey cluster's keys, memory and traffic sit, and "
                                "move them safely.",
                                TextStyle::Muted)},
                     2),
              1}},
            18);
    QPushButton* openFile =
        makeButton("welcomeOpenFile", "Open a snapshot or nodes.conf…", ButtonKind::Quiet, "folder2-open");
    QPushButton* pasteNodes =
        makeButton("welcomePaste", "Paste CLUSTER NODES output", ButtonKind::Quiet, "clipboard");
    QPushButton* theme = makeButton("welcomeTheme", "Switch theme", ButtonKind::Quiet, "circle-half");
    auto* grid = new QGridLayout;
    grid->setSpacing(kGap);
    for (int index = 0; index < std::ssize(demos); ++index) {
        grid->addWidget(makeDemoTile(demos[index]), index / 2, index % 2);
        grid->setColumnStretch(index % 2, 1);
    }
    QBoxLayout* tiles = column({new Label("Or explore a simulated cluster", TextStyle::Strong), grid}, 10);
    QWidget* page = boxed(column(
        {brand, makeConnectCard(), m_saved, tiles,
         row({openFile, pasteNodes, new Label("or drop either here", TextStyle::Caption), kSpring, theme})},
        18));
    page->setFixedWidth(940);
    fill(this, column({scrolled(column({kSpring, row({kSpring, page, kSpring}), kSpring}))}), kPageMargin);
    setFocusProxy(m_target);
    m_target->installEventFilter(this);
    // The window takes drops.
    m_target->setAcceptDrops(false);

    connect(pasteNodes, &QPushButton::clicked, this, &WelcomeView::paste);
    connect(openFile, &QPushButton::clicked, this, &WelcomeView::openFileRequested);
    connect(theme, &QPushButton::clicked, this, toggleScheme);
    connect(m_connect, &QPushButton::clicked, this, &WelcomeView::submit);
    connect(m_target, &QLineEdit::returnPressed, this, &WelcomeView::submit);
    connect(m_target, &QLineEdit::textEdited, this, &WelcomeView::showIdle);
}

QWidget* WelcomeView::makeConnectCard() {
    QPushButton* editor = makeButton("newConnection", "TLS, SSH, save…", ButtonKind::Plain, "sliders");
    editor->setToolTip("Set up a connection, test it and save it");
    m_connect->setMinimumWidth(120);
    for (QWidget* control : std::initializer_list<QWidget*>{m_target, m_connect, editor}) {
        control->setFixedHeight(36);
    }
    connect(editor, &QPushButton::clicked, this,
            [this] { Q_EMIT editorRequested(m_target->text().trimmed()); });
    return new Card("Connect to a cluster",
                    {row({{m_target, 1}, m_connect, editor}, 8), m_problem,
                     new Label("Any one node will do. Looking changes nothing: the cluster opens locked.",
                               TextStyle::Caption)});
}

QWidget* WelcomeView::makeDemoTile(const DemoChoice& demo) {
    auto* tile = new TileButton;

    tile->setObjectName(demo.target);
    tile->setAccessibleName(demo.title);
    tile->setAccessibleDescription(demo.summary + " Look for: " + demo.lookFor);

    QLabel* summary = paragraph(demo.summary, TextStyle::Muted);
    QLabel* lookFor = paragraph(demo.lookFor);
    lookFor->setObjectName("lookFor");
    for (QLabel* words : {summary, lookFor}) {
        words->setAttribute(Qt::WA_TransparentForMouseEvents);
    }
    auto* lead = new Label("Look for", TextStyle::Caption);
    lead->setInk(Token::Accent);
    fill(tile, column({row({new IconLabel(iconOf("cpu", Token::Accent)),
                            new Label(demo.title, TextStyle::Strong),
                            {new Label(demo.facts, TextStyle::Caption), 1},
                            new IconLabel(iconOf("arrow-right"))},
                           8),
                       summary, column({lead, lookFor}, 1), kSpring},
                      6))
        ->setContentsMargins(14, 12, 14, 8);
    connect(tile, &QPushButton::clicked, this, [this, demo] { Q_EMIT openRequested(demo.target); });
    return tile;
}

bool WelcomeView::listsNodes(const QString& text) {
    static const QRegularExpression nodeLine(R"([0-9a-f]{40}\s+\S*:\d)");
    return text.contains(nodeLine);
}

void WelcomeView::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Paste)) {
        paste();
    } else {
        QWidget::keyPressEvent(event);
    }
}

bool WelcomeView::eventFilter(QObject*, QEvent* event) {
    const bool nodes = event->type() == QEvent::KeyPress &&
                       static_cast<QKeyEvent*>(event)->matches(QKeySequence::Paste) &&
                       listsNodes(QGuiApplication::clipboard()->text());
    if (nodes) {
        paste();
    }
    return nodes;
}

void WelcomeView::paste() {
    if (const QString text = QGuiApplication::clipboard()->text(); listsNodes(text)) {
        Q_EMIT pasted(text);
    } else {
        showError({Error::Kind::BadInput, "The clipboard holds no list of nodes. Copy the output of CLUSTER "
                                          "NODES, or a nodes.conf, and paste again."});
    }
}

void WelcomeView::setTarget(const QString& target) {
    m_target->setText(target);
}

void WelcomeView::forgetLogin() {
    if (m_target->text().contains("://") && m_target->text().contains('@')) {
        m_target->setText({});
    }
}

void WelcomeView::showIdle() {
    m_connect->setText("Connect");
    m_problem->clear();
}

void WelcomeView::showOpening() {
    m_connect->setText("Opening…");
    m_problem->clear();
}

void WelcomeView::showError(const Error& error) {
    m_connect->setText("Connect");
    m_problem->say(error.kind == Error::Kind::Login ? Token::Warning : Token::Danger,
                   inAppWords(error.message));
}

void WelcomeView::submit() {
    if (m_target->text().trimmed().isEmpty()) {
        showError({Error::Kind::BadInput, "Type the address of any node, such as 10.0.0.5:6379."});
        return;
    }
    Q_EMIT openRequested(m_target->text().trimmed());
}

} // namespace slotscope
