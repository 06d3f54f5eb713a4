#pragma once

#include <ostream>
#include <string>
#include <vector>

namespace slotscope {

/// Text in aligned columns.
class Table {
public:
    using Row = std::vector<std::string>;

    /// `alignments` has a letter a column: l or r.
    Table(Row heading, std::string alignments)
        : m_rows{std::move(heading)}, m_alignments(std::move(alignments)) {}

    void add(Row row) { m_rows.push_back(std::move(row)); }
    void print(std::ostream& out) const;

private:
    std::vector<Row> m_rows;
    std::string m_alignments;
};

} // namespace slotscope
