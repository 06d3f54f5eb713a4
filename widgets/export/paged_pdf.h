#pragma once

#include <QFont>
#include <QImage>

#include <map>

namespace slotscope {

/// Rich text for A4 pages.
struct PagedText {
    /// Of the text on a page, in the pixels that its sizes are given in.
    static constexpr int kWidth = 720;

    QString title; ///< plain; in each page's footer
    QString html;
    QString styleSheet;
    QFont font;
    QColor footerInk;
    std::map<QString, QImage> images; ///< by the name that an img gives as its source
};

/// With page numbers, and no heading left at the foot of a page. Safe on any thread.
QByteArray pagedPdf(const PagedText& text);

} // namespace slotscope
