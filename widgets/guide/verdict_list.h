#pragma once

#include "plan/apply_options.h"
#include "plan/check.h"
#include "widgets/parts/status.h"

namespace slotscope {

/// Checks' verdicts, with a tick box for each that the user may override.
class VerdictList : public StatusList {
    Q_OBJECT
public:
    /// The boxes edit what `options` accepts.
    explicit VerdictList(ApplyOptions& options) : m_options(options) {}

    void addCheck(const Check& check);

Q_SIGNALS:
    void acceptanceChanged();

private:
    QWidget* makeAcceptBox(const std::string& name);

    ApplyOptions& m_options;
};

} // namespace slotscope
