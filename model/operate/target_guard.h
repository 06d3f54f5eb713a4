#pragma once

#include "operate/run.h"

namespace slotscope {

/// Stops a move before its target loses keys to its memory limit, which its own clients may be eating into.
class TargetGuard {
public:
    TargetGuard(const Run& run, NodeRef target) : m_run(run), m_target(std::move(target)) {}

    /// Takes the target's successive replies to INFO, and what is about to be sent to it at a stroke.
    Result<> check(const Info& info, double incomingBytes = 0);
    bool sawEvictions() const { return m_sawEvictions; }

private:
    const Run& m_run;
    NodeRef m_target;
    Figure m_evictedKeys;
    bool m_sawEvictions = false;
};

} // namespace slotscope
