#pragma once

#include <QColor>
#include <QFont>

namespace slotscope {

enum class Scheme { Light, Dark };

/// A colour's role. The values are in resources/themes.
enum class Token {
    Window,
    Surface,
    Raised,
    Border,
    Outline,
    Text,
    Muted,
    Faint,
    Accent,
    Action,
    OnAction,
    Selected,
    Good,
    Warning,
    Danger,
};

enum class TextStyle { Body, Muted, Caption, Strong, Title, Figure, Display, Code };

/// Restyles the whole application. Widgets that cache colours hear of it by QEvent::StyleChange.
void applyScheme(Scheme scheme);
Scheme currentScheme();
/// The user's last choice, or else the system's.
Scheme preferredScheme();
/// Switches, and remembers that. Switching to the system's scheme means following the system again.
void toggleScheme();

QColor colorOf(Token token, double opacity = 1);
QColor shardColor(int number, double opacity = 1);
/// `place` runs from 0 to 1.
QRgb heatColor(double place);
/// `place` runs from -1, the steepest fall, to 1.
QRgb changeColor(double place);
QFont fontOf(TextStyle style);

} // namespace slotscope
