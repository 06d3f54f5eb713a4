#pragma once

#include "series/observation.h"
#include "widgets/parts/view_context.h"

#include <QWidget>

class QPushButton;

namespace slotscope {

class FindingTile;

/// One line with the gravest findings. Hidden while there is nothing worse than a note.
class WorstFindings : public QWidget {
public:
    explicit WorstFindings(Navigation& navigation);
    /// `room` is the width that it will have.
    void setFindings(const Observation& seen, int room);

private:
    std::array<FindingTile*, 3> m_tiles{};
    QPushButton* m_more;
};

} // namespace slotscope
