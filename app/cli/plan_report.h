#pragma once

#include "operate/operation.h"
#include "plan/preview.h"

#include <ostream>

namespace slotscope {

/// The steps, the shards before and after, and the estimates.
void printPreview(std::ostream& out, const Plan& plan, const Preview& preview);
void printChecks(std::ostream& out, const Checks& checks);

/// A bar that redraws itself on a terminal; elsewhere, a line whenever the activity changes.
class ProgressLine {
public:
    ProgressLine(std::ostream& out, bool terminal) : m_out(out), m_terminal(terminal) {}
    void show(const Progress& progress);
    void clear();

private:
    std::ostream& m_out;
    bool m_terminal;
    std::string m_shown;
};

} // namespace slotscope
