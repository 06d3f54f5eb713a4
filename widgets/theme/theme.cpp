#include "widgets/theme/theme.h"

#include "widgets/theme/borrowed_colors.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QPalette>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QSettings>

#include <array>
#include <vector>

namespace slotscope {
namespace {

// In the order of Token.
constexpr std::array kTokenNames{"window",   "surface",  "raised", "border",  "outline",
                                 "text",     "muted",    "faint",  "accent",  "action",
                                 "onAction", "selected", "good",   "warning", "danger"};
constexpr int kHeatSteps = 256;
constexpr auto kDarkSetting = "appearance/dark";

struct ColorTable {
    Scheme scheme = Scheme::Light;
    QJsonObject named;
    std::vector<QColor> tokens;
    std::vector<QColor> shards;
    std::vector<QRgb> heat;
    std::vector<QColor> change;
};

QByteArray themeFile(const QString& name) {
    QFile file(":/themes/" + name);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QRgb mixed(const QColor& from, const QColor& to, double share) {
    const auto mix = [&](int first, int second) { return qRound(first + (second - first) * share); };
    return qRgb(mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue()));
}

ColorTable loadTable(Scheme scheme) {
    ColorTable table{
        scheme,
        QJsonDocument::fromJson(themeFile(scheme == Scheme::Dark ? "dark.json" : "light.json")).object()};
    for (const char* name : kTokenNames) {
        table.tokens.emplace_back(table.named.value(name).toString());
    }
    for (const auto shard : table.named.value("shards").toArray()) {
        table.shards.emplace_back(shard.toString());
    }
    for (const auto end : table.named.value("change").toArray()) {
        table.change.emplace_back(end.toString());
    }
    const QJsonArray stops = table.named.value("heat").toArray();
    for (int step = 0; step < kHeatSteps; ++step) {
        const double at = step * static_cast<double>(stops.size() - 1) / kHeatSteps;
        const int stop = static_cast<int>(at);
        table.heat.push_back(mixed(stops[stop].toString(), stops[stop + 1].toString(), at - stop));
    }
    return table;
}

ColorTable& colorTable() {
    static ColorTable table = loadTable(Scheme::Light);
    return table;
}

// Qt 6.4 tells the system's scheme only through the palette, so it is read before ours replaces that.
Scheme systemScheme() {
    static const bool dark = QApplication::palette().window().color().lightness() < 128;
    return dark ? Scheme::Dark : Scheme::Light;
}

QPalette themedPalette() {
    QPalette palette(colorOf(Token::Raised), colorOf(Token::Window));
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, colorOf(Token::Text));
    }
    palette.setColor(QPalette::Base, colorOf(Token::Surface));
    palette.setColor(QPalette::PlaceholderText, colorOf(Token::Faint));
    palette.setColor(QPalette::Highlight, colorOf(Token::Action));
    palette.setColor(QPalette::HighlightedText, colorOf(Token::OnAction));
    return palette;
}

QColor faded(QColor color, double opacity) {
    color.setAlphaF(static_cast<float>(opacity));
    return color;
}

} // namespace

void applyScheme(Scheme scheme) {
    systemScheme();
    colorTable() = loadTable(scheme);
    QString sheet = themeFile("widgets.qss");
    for (const QString& name : colorTable().named.keys()) {
        sheet.replace(QRegularExpression("@" + name + "\\b"), colorTable().named.value(name).toString());
    }
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle("Fusion");
        QApplication::setFont(fontOf(TextStyle::Body));
    }
    QApplication::setPalette(themedPalette());
    qApp->setStyleSheet(sheet);
}

void withColorsOf(Scheme scheme, const std::function<void()>& paint) {
    const QScopedValueRollback borrowed(colorTable(), loadTable(scheme));
    paint();
}

Scheme currentScheme() {
    return colorTable().scheme;
}

Scheme preferredScheme() {
    return QSettings().value(kDarkSetting, systemScheme() == Scheme::Dark).toBool() ? Scheme::Dark
                                                                                    : Scheme::Light;
}

void toggleScheme() {
    applyScheme(currentScheme() == Scheme::Dark ? Scheme::Light : Scheme::Dark);
    if (currentScheme() == systemScheme()) {
        QSettings().remove(kDarkSetting);
    } else {
        QSettings().setValue(kDarkSetting, currentScheme() == Scheme::Dark);
    }
}

QColor colorOf(Token token, double opacity) {
    return faded(colorTable().tokens[static_cast<int>(token)], opacity);
}

QColor shardColor(int number, double opacity) {
    const auto& colors = colorTable().shards;
    return number < 1 ? colorOf(Token::Faint, opacity) : faded(colors[(number - 1) % colors.size()], opacity);
}

QRgb heatColor(double place) {
    return colorTable().heat[qRound(place * (kHeatSteps - 1))];
}

QRgb changeColor(double place) {
    return mixed(colorOf(Token::Raised), colorTable().change.at(place < 0 ? 0 : 1), std::abs(place));
}

QFont fontOf(TextStyle style) {
    const auto sized = [](int pixels, QFont::Weight weight) {
        QFont font({"Inter", QFontDatabase::systemFont(QFontDatabase::GeneralFont).family()});
        font.setPixelSize(pixels);
        font.setWeight(weight);
        font.setHintingPreference(QFont::PreferVerticalHinting);
        // Shaping Inter takes a fifth of all drawing time, and its kerning shows only in large type.
        font.setStyleStrategy(static_cast<QFont::StyleStrategy>(QFont::NoSubpixelAntialias |
                                                                (pixels < 16 ? QFont::PreferNoShaping : 0)));
        return font;
    };
    switch (style) {
    case TextStyle::Caption:
        return sized(11, QFont::Normal);
    case TextStyle::Strong:
        return sized(13, QFont::DemiBold);
    case TextStyle::Title:
        return sized(16, QFont::DemiBold);
    case TextStyle::Figure:
        return sized(22, QFont::DemiBold);
    case TextStyle::Display:
        return sized(30, QFont::Bold);
    case TextStyle::Code: {
        QFont font = sized(12, QFont::Normal);
        font.setFamilies({"monospace"});
        font.setStyleHint(QFont::Monospace);
        return font;
    }
    case TextStyle::Body:
    case TextStyle::Muted:
        break;
    }
    return sized(13, QFont::Normal);
}

} // namespace slotscope
