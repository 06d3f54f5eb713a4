#pragma once

#include "plan/plan.h"
#include "widgets/parts/view.h"

namespace slotscope {

/// A guide's first page, where the user says what they want.
class Goal : public View {
    Q_OBJECT
public:
    /// The plan for what is chosen so far; otherwise what is missing or wrong.
    virtual Result<Plan> plan(const ClusterState& state) const = 0;

Q_SIGNALS:
    void changed();
};

} // namespace slotscope
