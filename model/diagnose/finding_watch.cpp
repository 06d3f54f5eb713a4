#include "diagnose/finding_watch.h"

#include "diagnose/diagnose.h"

namespace slotscope {

FindingWatch::FindingWatch() {
    auto none = std::make_shared<Diagnosis>();
    for (const Rule& rule : allRules()) {
        none->unchecked.push_back({std::string(rule.code), "This moment was not examined."});
    }
    m_shown = std::move(none);
}

std::vector<const Finding*> FindingWatch::follow(const ClusterState& state, const Timeline& timeline) {
    const Diagnosis now = diagnose(state, timeline);
    auto shown = std::make_shared<Diagnosis>(Diagnosis{.unchecked = now.unchecked});
    for (const Rule& rule : allRules()) {
        const Finding* found = now.find(rule.code);
        const Finding* former = m_shown->find(rule.code);
        if (found != nullptr) {
            const TimePoint since = m_firstSeen.try_emplace(rule.code, state.time).first->second;
            if (rule.temper == Rule::Temper::Steady || state.time - since >= kOnset) {
                shown->findings.emplace_back(*found).since = since;
            } else {
                shown->unchecked.push_back({found->code, "Seen just now; it is listed if it lasts."});
            }
        } else if (former != nullptr && rule.temper == Rule::Temper::Flickering &&
                   state.time - former->seen < kLinger) {
            shown->findings.push_back(*former);
            std::erase_if(shown->unchecked,
                          [&](const UncheckedRule& skipped) { return skipped.code == rule.code; });
        } else {
            m_firstSeen.erase(rule.code);
        }
    }
    shown->mute(m_shown->muted);

    std::vector<const Finding*> news;
    for (const Finding& finding : shown->findings) {
        const Finding* former = m_shown->find(finding.code);
        if (!finding.muted && finding.severity > (former != nullptr ? former->severity : Severity::Info)) {
            news.push_back(&finding);
        }
    }
    m_shown = std::move(shown);
    return news;
}

void FindingWatch::setMuted(MutedCodes codes) {
    auto shown = std::make_shared<Diagnosis>(*m_shown);
    shown->mute(std::move(codes));
    m_shown = std::move(shown);
}

} // namespace slotscope
