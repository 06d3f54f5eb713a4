#pragma once

#include "cluster/address.h"
#include "cluster/key_sample.h"

namespace slotscope {

/// A table of evidence, ready for a screen, a terminal or a report.
struct Exhibit {
    struct Cell {
        std::string text;
        Figure value; ///< for sorting and for spreadsheets, in the base unit; none for words
    };

    struct Row {
        std::vector<Cell> cells;
        Figure bar;  ///< 0 to 1, or more where a limit is passed
        NodeId node; ///< what the row leads to, like the slot
        std::optional<Slot> slot;
        std::optional<PrivateName> name;
    };

    std::string title;
    std::vector<std::string> headings; ///< one for each cell
    std::string barHeading;            ///< empty without bars
    std::string nameHeading;           ///< empty without private names, which stand before the cells
    std::string note;                  ///< what the figures rest on, or why there are none
    std::vector<Row> rows;             ///< the most telling first
    int omitted = 0;                   ///< rows left off the end
};

} // namespace slotscope
