#pragma once

#include "widgets/search/search_hits.h"

#include <QDialog>

#include <functional>
#include <vector>

class QLineEdit;

namespace slotscope {

class DataTable;

/// One field over the frame, and its hits below. Enter or a click follows one.
class SearchBox : public QDialog {
public:
    using Finder = std::function<std::vector<SearchHit>(const QString&)>;
    SearchBox(Finder find, QWidget* frame);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void list();
    void follow();

    Finder m_find;
    QLineEdit* m_field;
    DataTable* m_table;
    std::vector<SearchHit> m_hits;
};

} // namespace slotscope
