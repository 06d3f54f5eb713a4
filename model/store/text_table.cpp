#include "store/text_table.h"

#include <QString>
#include <fmt/format.h>

namespace slotscope {

void Table::print(std::ostream& out) const {
    std::vector<qsizetype> widths(m_alignments.size());
    for (const Row& row : m_rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], QString::fromStdString(row[column]).size());
        }
    }
    for (const Row& row : m_rows) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column) {
            line += m_alignments[column] == 'r' ? fmt::format("{:>{}}  ", row[column], widths[column])
                                                : fmt::format("{:<{}}  ", row[column], widths[column]);
        }
        out << line.substr(0, line.find_last_not_of(' ') + 1) << '\n';
    }
}

} // namespace slotscope
