#pragma once

#include <QButtonGroup>
#include <QFrame>
#include <QLineEdit>
#include <QPushButton>

namespace slotscope {

enum class ButtonKind { Plain, Primary, Quiet, Navigation, Segment, Tile, Choice };

QPushButton* makeButton(const QString& objectName, const QString& text, ButtonKind kind = ButtonKind::Plain,
                        const QString& icon = {});
/// `purpose` is its tooltip and its accessible name.
QPushButton* makeIconButton(const QString& objectName, const QString& icon, const QString& purpose);
/// The keys press it at once. A button's own shortcut waits 100 ms, and what is typed meanwhile goes astray.
void bindKeys(QPushButton* button, const QKeySequence& keys);
QLineEdit* makeField(const QString& objectName, const QString& purpose, const QString& placeholder);

/// A button that is as tall as the widgets laid out on it.
class TileButton : public QPushButton {
public:
    TileButton();
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;
};

/// A row of choices, of which one is on. Each button's object name is its text.
class Segmented : public QFrame {
    Q_OBJECT
public:
    Segmented(const QString& purpose, const QStringList& choices);

    int current() const { return m_group.checkedId(); }
    void setCurrent(int index) { m_group.button(index)->setChecked(true); }

Q_SIGNALS:
    /// By the user.
    void chosen(int index);

private:
    QButtonGroup m_group;
};

} // namespace slotscope
