#include "app/cli/findings_report.h"

#include "cluster/text.h"
#include "store/document.h"
#include "store/text_report.h"

#include <span>

namespace slotscope {
namespace {

QJsonObject findingJson(const Finding& finding) {
    QJsonObject json{
        {"code", toJson(finding.code)},
        {"severity", toJson(kSeverityNames.at(static_cast<std::size_t>(finding.severity)))},
        {"message", toJson(finding.message())},
        {"why", toJson(finding.why)},
        {"advice", toJson(finding.advice)},
        {"command", finding.remedy.command.empty() ? QJsonValue() : toJson(finding.remedy.command)},
        {"nodes", toJsonArray(finding.nodes, [](const NodeId& id) { return toJson(id); })},
        {"slots", toJson(finding.slots.toString())}};
    for (const auto& [field, kind] :
         {std::pair{"keys", PrivateName::Kind::Key}, {"hash_tags", PrivateName::Kind::Tag}}) {
        QJsonArray names;
        for (const Exhibit::Row& row : finding.evidence.rows) {
            if (row.name && row.name->kind == kind && !names.contains(toJson(printable(row.name->bytes)))) {
                names.append(toJson(printable(row.name->bytes)));
            }
        }
        json[field] = names;
    }
    return json;
}

} // namespace

void printExhibit(std::ostream& out, const Exhibit& exhibit) {
    out << exhibitText(exhibit);
}

QJsonObject diagnosisJson(const Observation& observation) {
    const Diagnosis& diagnosis = *observation.diagnosis;
    const auto uncheckedJson = [](const UncheckedRule& rule) {
        return QJsonObject{{"code", toJson(rule.code)}, {"reason", toJson(rule.reason)}};
    };
    const auto firstMuted = std::ranges::find_if(diagnosis.findings, &Finding::muted);
    return {{"findings", toJsonArray(std::span(diagnosis.findings.begin(), firstMuted), findingJson)},
            {"muted", toJsonArray(std::span(firstMuted, diagnosis.findings.end()), findingJson)},
            {"not_checked", toJsonArray(diagnosis.unchecked, uncheckedJson)},
            {"keys_sized", toJson(observation.state->slots.keys.available()
                                      ? Figure(observation.state->slots.sample->coverage)
                                      : std::nullopt)}};
}

void printDiagnosis(std::ostream& out, const Observation& observation) {
    out << diagnosisText(observation);
}

} // namespace slotscope
