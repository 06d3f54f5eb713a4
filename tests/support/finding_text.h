#pragma once

#include "diagnose/diagnose.h"

namespace slotscope {

/// "warning", "not checked", "passed" and so on.
inline std::string rulingOn(const Diagnosis& diagnosis, std::string_view code) {
    if (const Finding* finding = diagnosis.find(code)) {
        return std::string(kSeverityNames.at(static_cast<std::size_t>(finding->severity)));
    }
    return std::ranges::count(diagnosis.unchecked, code, &UncheckedRule::code) > 0 ? "not checked" : "passed";
}

/// The codes of the warnings and critical findings, joined by commas.
inline std::string alarmsIn(const Diagnosis& diagnosis) {
    std::string codes;
    for (const Finding& finding : diagnosis.findings) {
        codes += finding.severity == Severity::Info ? "" : (codes.empty() ? "" : ",") + finding.code;
    }
    return codes;
}

} // namespace slotscope
