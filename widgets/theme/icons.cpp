#include "widgets/theme/icons.h"

#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace slotscope {
namespace {

class TintedIcon : public QIconEngine {
public:
    TintedIcon(QString name, Token token) : m_name(std::move(name)), m_token(token) {}

    QIconEngine* clone() const override { return new TintedIcon(m_name, m_token); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatioF(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        const QColor color = colorOf(mode == QIcon::Disabled ? Token::Faint
                                     : state == QIcon::On    ? Token::Accent
                                                             : m_token);
        const QString key =
            QString("%1 %2 %3x%4").arg(m_name, color.name()).arg(size.width()).arg(size.height());
        QPixmap image;
        if (!QPixmapCache::find(key, &image)) {
            image = QPixmap(size);
            image.fill(Qt::transparent);
            QPainter painter(&image);
            // A button may ask for a wide icon, to keep its text at a distance.
            const int side = std::min(size.width(), size.height());
            QSvgRenderer(":/icons/" + m_name + ".svg").render(&painter, QRectF(0, 0, side, side));
            painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
            painter.fillRect(image.rect(), color);
            painter.end();
            QPixmapCache::insert(key, image);
        }
        return image;
    }

private:
    QString m_name;
    Token m_token;
};

} // namespace

QIcon iconOf(const QString& name, Token token) {
    return QIcon(new TintedIcon(name, token));
}

QIcon toneIcon(Token tone) {
    return iconOf(tone == Token::Good      ? "check-circle-fill"
                  : tone == Token::Warning ? "exclamation-triangle-fill"
                  : tone == Token::Danger  ? "x-circle-fill"
                                           : "info-circle",
                  tone);
}

QIcon logoIcon() {
    return QIcon(":/icons/slotscope.svg");
}

} // namespace slotscope
