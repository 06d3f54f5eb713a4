#pragma once

#include "series/finding.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/status.h"

namespace slotscope {

Token findingTone(const Finding& finding);
/// "Critical", "Warning", "Note" or "Muted".
QString findingRank(const Finding& finding);
/// "since 13:02:11", or "seen 12 s ago" for one that lingers. Empty if it has no times.
QString findingAge(const Finding& finding, TimePoint now);

/// A finding as a button. It takes the finding's code as its object name.
class FindingTile : public TileButton {
public:
    enum class Shape { Line, Block };
    explicit FindingTile(Shape shape);

    void setFinding(const Finding& finding, TimePoint now);

private:
    IconLabel* m_icon;
    Label* m_rank;
    Label* m_age;
    QLabel* m_title;
};

} // namespace slotscope
