#include "series/finding.h"

#include <algorithm>

namespace slotscope {

std::string Finding::message() const {
    const bool named = !evidence.rows.empty() && evidence.rows.front().name;
    const bool more = std::ranges::any_of(evidence.rows, [&](const Exhibit::Row& row) {
        return row.name && row.name != evidence.rows.front().name;
    });
    return named ? fmt::format("{}: {}{}", title, evidence.rows.front().name->shown(), more ? ", …" : "")
                 : title;
}

const Finding* Diagnosis::find(std::string_view code) const {
    const auto found = std::ranges::find(findings, code, &Finding::code);
    return found == findings.end() ? nullptr : &*found;
}

int Diagnosis::count(Severity severity) const {
    return static_cast<int>(std::ranges::count_if(
        findings, [&](const Finding& finding) { return !finding.muted && finding.severity == severity; }));
}

std::string Diagnosis::summary() const {
    std::vector<std::string> parts;
    for (const auto& [severity, one, many] : {std::tuple{Severity::Critical, "critical", "critical"},
                                              {Severity::Warning, "warning", "warnings"},
                                              {Severity::Info, "note", "notes"}}) {
        if (count(severity) > 0) {
            parts.push_back(counted(count(severity), one, many));
        }
    }
    return (parts.empty() ? "No findings" : fmt::format("{}", fmt::join(parts, ", "))) +
           (unchecked.empty() ? "" : fmt::format("; {} not checked", counted(std::ssize(unchecked), "rule")));
}

void Diagnosis::mute(MutedCodes codes) {
    muted = std::move(codes);
    for (Finding& finding : findings) {
        finding.muted = muted.contains(finding.code);
    }
    std::ranges::stable_sort(findings, std::greater(), [](const Finding& finding) {
        return std::pair(!finding.muted, finding.severity);
    });
}

} // namespace slotscope
