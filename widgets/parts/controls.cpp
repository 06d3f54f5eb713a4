#include "widgets/parts/controls.h"

#include "widgets/parts/layout.h"
#include "widgets/theme/icons.h"

#include <QAction>

#include <array>

namespace slotscope {

QPushButton* makeButton(const QString& objectName, const QString& text, ButtonKind kind,
                        const QString& icon) {
    static constexpr std::array kKinds{"plain",   "primary", "quiet", "navigation",
                                       "segment", "tile",    "choice"};
    auto* button = new QPushButton(text);
    button->setObjectName(objectName);
    button->setProperty("kind", kKinds[static_cast<int>(kind)]);
    button->setCursor(Qt::PointingHandCursor);
    // The focus ring is for the keyboard: a click leaves none behind.
    button->setFocusPolicy(Qt::TabFocus);
    button->setAutoDefault(true);
    if (!icon.isEmpty()) {
        button->setIcon(iconOf(icon, kind == ButtonKind::Primary ? Token::OnAction : Token::Muted));
        button->setIconSize(kind == ButtonKind::Navigation || kind == ButtonKind::Choice ? QSize(22, 15)
                                                                                         : QSize(18, 14));
    }
    return button;
}

QPushButton* makeIconButton(const QString& objectName, const QString& icon, const QString& purpose) {
    QPushButton* button = makeButton(objectName, {}, ButtonKind::Quiet, icon);
    button->setIconSize({14, 14});
    button->setToolTip(purpose);
    button->setAccessibleName(purpose);
    return button;
}

QLineEdit* makeField(const QString& objectName, const QString& purpose, const QString& placeholder) {
    auto* field = new QLineEdit;
    field->setObjectName(objectName);
    field->setAccessibleName(purpose);
    field->setPlaceholderText(placeholder);
    // A fragmented selection's ranges run past the default.
    field->setMaxLength(1 << 17);
    return field;
}

void bindKeys(QPushButton* button, const QKeySequence& keys) {
    auto* action = new QAction(button);
    action->setShortcut(keys);
    button->addAction(action);
    QObject::connect(action, &QAction::triggered, button, &QPushButton::click);
}

TileButton::TileButton() {
    setProperty("kind", "tile");
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setAutoDefault(true);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
}

QSize TileButton::sizeHint() const {
    return layout()->sizeHint();
}

QSize TileButton::minimumSizeHint() const {
    return layout()->minimumSize();
}

Segmented::Segmented(const QString& purpose, const QStringList& choices) {
    setProperty("segmented", true);
    setAccessibleName(purpose);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    QBoxLayout* layout = fill(this, row({}, 0), 2);
    QFont small = fontOf(TextStyle::Caption);
    small.setWeight(QFont::Medium);
    for (const QString& choice : choices) {
        QPushButton* button = makeButton(choice, choice, ButtonKind::Segment);
        button->setCheckable(true);
        button->setFont(small);
        m_group.addButton(button, layout->count());
        layout->addWidget(button);
    }
    setCurrent(0);
    connect(&m_group, &QButtonGroup::idClicked, this, &Segmented::chosen);
}

} // namespace slotscope
