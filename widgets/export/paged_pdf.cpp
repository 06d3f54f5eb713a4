#include "widgets/export/paged_pdf.h"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextDocument>

namespace slotscope {
namespace {

constexpr int kFooterHeight = 30;

void keepHeadingsWithTheirText(QTextDocument& document) {
    constexpr int kLeastRoom = 110;
    const double pageHeight = document.pageSize().height();
    const QAbstractTextDocumentLayout* layout = document.documentLayout();
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() == 0) {
            continue;
        }
        const double top = layout->blockBoundingRect(block).top();
        const double end = std::max(top + kLeastRoom, layout->blockBoundingRect(block.next()).bottom());
        if (std::floor(top / pageHeight) < std::floor(end / pageHeight)) {
            QTextBlockFormat format;
            format.setPageBreakPolicy(QTextFormat::PageBreak_AlwaysBefore);
            QTextCursor(block).mergeBlockFormat(format);
            // After a partial layout, Qt leaves out the paragraphs between the tables that follow.
            document.setPageSize(document.pageSize());
        }
    }
}

void paintPageFooter(QPainter& painter, const PagedText& text, const QRectF& room, const QString& number) {
    constexpr int kNumberWidth = 110;
    QFont font = text.font;
    font.setPixelSize(10);
    painter.setFont(font);
    painter.setPen(text.footerInk);
    painter.drawText(
        room, Qt::AlignBottom | Qt::AlignLeft,
        QFontMetrics(font).elidedText(text.title, Qt::ElideMiddle, PagedText::kWidth - kNumberWidth));
    painter.drawText(room, Qt::AlignBottom | Qt::AlignRight, number);
}

} // namespace

QByteArray pagedPdf(const PagedText& text) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(text.title);
    writer.setCreator("Slotscope");
    writer.setPageLayout(
        {QPageSize(QPageSize::A4), QPageLayout::Portrait, {16, 16, 16, 12}, QPageLayout::Millimeter});
    const double scale = static_cast<double>(writer.width()) / PagedText::kWidth;
    const QSizeF page(PagedText::kWidth, std::floor(writer.height() / scale) - kFooterHeight);

    QTextDocument document;
    document.setUndoRedoEnabled(false);
    document.setUseDesignMetrics(true);
    document.setDocumentMargin(0);
    document.setDefaultFont(text.font);
    document.setDefaultStyleSheet(text.styleSheet);
    for (const auto& [name, image] : text.images) {
        document.addResource(QTextDocument::ImageResource, name, image);
    }
    document.setHtml(text.html);
    document.setPageSize(page);
    keepHeadingsWithTheirText(document);

    QPainter painter(&writer);
    painter.setRenderHint(QPainter::LosslessImageRendering);
    painter.scale(scale, scale);
    const int pages = document.pageCount();
    for (int index = 0; index < pages; ++index) {
        if (index > 0) {
            writer.newPage();
        }
        QAbstractTextDocumentLayout::PaintContext context;
        context.clip = {QPointF(0, index * page.height()), page};
        context.palette.setColor(QPalette::Text, Qt::black);
        painter.save();
        painter.translate(0, -context.clip.top());
        painter.setClipRect(context.clip);
        document.documentLayout()->draw(&painter, context);
        painter.restore();
        paintPageFooter(painter, text, {0, page.height(), page.width(), kFooterHeight - 2},
                        QString("Page %1 of %2").arg(index + 1).arg(pages));
    }
    painter.end();
    return buffer.data();
}

} // namespace slotscope
