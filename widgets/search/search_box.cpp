#include "widgets/search/search_box.h"

#include "widgets/parts/controls.h"
#include "widgets/parts/data_table.h"
#include "widgets/parts/layout.h"
#include "widgets/theme/icons.h"

#include <QHeaderView>
#include <QKeyEvent>

#include <algorithm>
#include <utility>

namespace slotscope {
namespace {

constexpr int kHitsInSight = 10;

} // namespace

SearchBox::SearchBox(Finder find, QWidget* frame)
    : QDialog(frame, Qt::Popup), m_find(std::move(find)),
      m_field(makeField("searchText", "Search", "A node, a shard, a slot, a key or an action")),
      m_table(new DataTable("hits", "What matches", {{"Kind", 2}, {"Match", 15}})) {
    setAttribute(Qt::WA_DeleteOnClose);
    m_field->addAction(iconOf("search"), QLineEdit::LeadingPosition);
    m_field->setFixedHeight(38);
    m_table->horizontalHeader()->hide();
    m_table->setFocusPolicy(Qt::NoFocus);
    m_table->setFixedHeight(m_table->heightFor(kHitsInSight) - m_table->heightFor(0));
    auto* card = new QFrame;
    card->setProperty("popup", true);
    fill(card,
         column({m_field, m_table,
                 new Label("↑ ↓ choose · Enter goes there · Esc closes. Typing in a long table filters it.",
                           TextStyle::Caption)},
                10),
         12);
    fill(this, column({card}));
    setFixedSize(640, sizeHint().height());
    move(frame->mapToGlobal(QPoint((frame->width() - width()) / 2, 56)));
    m_field->setFocus();
    list();
    connect(m_field, &QLineEdit::textChanged, this, &SearchBox::list);
    connect(m_table, &DataTable::clicked, this, &SearchBox::follow);
}

void SearchBox::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const int step = key == Qt::Key_Down       ? 1
                     : key == Qt::Key_Up       ? -1
                     : key == Qt::Key_PageDown ? kHitsInSight
                     : key == Qt::Key_PageUp   ? -kHitsInSight
                                               : 0;
    if (step != 0) {
        m_table->setPickedKey(QString::number(
            std::clamp(m_table->pickedKey().toInt() + step, 0, static_cast<int>(m_hits.size()) - 1)));
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        follow();
    } else {
        QDialog::keyPressEvent(event);
    }
}

void SearchBox::list() {
    m_hits = m_find(m_field->text());
    std::vector<TableRow> rows;
    rows.reserve(m_hits.size());
    for (const SearchHit& hit : m_hits) {
        rows.push_back({QString::number(rows.size()),
                        hit.shard,
                        {{.text = hit.kind, .ink = Token::Muted},
                         {.text = hit.title, .aside = hit.detail, .dot = hit.shard > 0}},
                        true});
    }
    m_table->setRows(std::move(rows));
    m_table->setPickedKey("0");
}

void SearchBox::follow() {
    // Closed first, so that what follows can take the focus.
    accept();
    m_hits.at(m_table->pickedKey().toInt()).follow();
}

} // namespace slotscope
