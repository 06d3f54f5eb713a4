#pragma once

#include "plan/apply_options.h"

#include <QFrame>

namespace slotscope {

class Segmented;

/// The choice of how slots move.
class MethodCard : public QFrame {
    Q_OBJECT
public:
    /// It edits `options`.
    explicit MethodCard(ApplyOptions& options);

Q_SIGNALS:
    void changed();

private:
    void read();

    ApplyOptions& m_options;
    Segmented* m_method;
    Segmented* m_stall;
};

} // namespace slotscope
