#pragma once

#include "diagnose/rule.h"

namespace slotscope {

/// Diagnoses one moment after another, so that findings neither flash up nor flicker.
class FindingWatch {
public:
    static constexpr Duration kOnset = 2500ms;
    static constexpr Duration kLinger = 20s;

    FindingWatch();

    /// Returns the warnings and critical findings that are new or graver, valid until the next call.
    std::vector<const Finding*> follow(const ClusterState& state, const Timeline& timeline);
    void setMuted(MutedCodes codes);

    const std::shared_ptr<const Diagnosis>& diagnosis() const { return m_shown; }

private:
    std::shared_ptr<const Diagnosis> m_shown;
    std::map<std::string_view, TimePoint> m_firstSeen;
};

} // namespace slotscope
