#pragma once

#include "series/exhibit.h"
#include "widgets/parts/card.h"
#include "widgets/parts/view_context.h"

namespace slotscope {

class DataTable;

/// Any table of evidence, above its note. A click or Enter on a row leads to its slot or its node.
class ExhibitTable : public QWidget {
public:
    explicit ExhibitTable(Navigation& navigation);

    /// The table takes the exhibit's title as its object name.
    void setExhibit(Exhibit exhibit, const ClusterState& state);
    const Exhibit& exhibit() const { return m_exhibit; }
    /// Columns with these headings never show.
    void leaveOut(std::vector<std::string> headings) { m_leftOut = std::move(headings); }
    /// Takes just the height of its rows, and scrolls beyond `most`.
    void fitRows(int most);
    /// The width at which nothing is cut short.
    int naturalWidth() const;

protected:
    void resizeEvent(QResizeEvent*) override { showColumns(); }

private:
    void showColumns();
    void follow(const QModelIndex& index);

    Navigation& m_navigation;
    DataTable* m_table;
    QLabel* m_note;
    Exhibit m_exhibit;
    std::vector<std::string> m_leftOut;
};

/// An exhibit under its title.
class ExhibitCard : public Card {
public:
    explicit ExhibitCard(Navigation& navigation);

    void setExhibit(Exhibit exhibit, const ClusterState& state);
    ExhibitTable& table() { return *m_table; }

private:
    ExhibitTable* m_table;
};

} // namespace slotscope
