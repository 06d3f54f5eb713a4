#include "store/diagnosis_json.h"

namespace slotscope {
namespace {

constexpr std::array<std::string_view, 12> kRemedyNames{
    "none",        "repair",     "rebalance_by_memory", "rebalance_by_keys", "rebalance_by_load", "failover",
    "remove_node", "add_shards", "add_replicas",        "placement",         "inspect_slot",      "setting"};
static_assert(kRemedyNames.size() == static_cast<std::size_t>(Remedy::Kind::Setting) + 1);

QJsonObject evidenceRowJson(const Exhibit::Row& row) {
    const auto cellJson = [](const Exhibit::Cell& cell) {
        return QJsonObject{{"text", toJson(cell.text)}, {"value", toJson(cell.value)}};
    };
    QJsonObject json{{"cells", toJsonArray(row.cells, cellJson)},
                     {"bar", toJson(row.bar)},
                     {"node", toJson(row.node)},
                     {"slot", row.slot ? *row.slot : QJsonValue()}};
    if (row.name) {
        json[row.name->kind == PrivateName::Kind::Key ? "key" : "tag"] = bytesJson(row.name->bytes);
    }
    return json;
}

Exhibit::Row readEvidenceRow(const Field& field, std::size_t columns) {
    Exhibit::Row row{field["cells"].list([](const Field& cell) {
                         return Exhibit::Cell{cell["text"].text(), cell["value"].figure()};
                     }),
                     field["bar"].figure(), field["node"].text(), field["slot"].ifGiven(&Field::slot)};
    field["cells"].require(row.cells.size() == columns, "does not hold one cell a heading");
    if (!field["key"].isNull()) {
        row.name = {PrivateName::Kind::Key, field["key"].bytes()};
    } else if (!field["tag"].isNull()) {
        row.name = {PrivateName::Kind::Tag, field["tag"].bytes()};
    }
    return row;
}

QJsonObject evidenceJson(const Exhibit& exhibit) {
    return {{"title", toJson(exhibit.title)},
            {"headings", textsJson(exhibit.headings)},
            {"bar_heading", toJson(exhibit.barHeading)},
            {"name_heading", toJson(exhibit.nameHeading)},
            {"note", toJson(exhibit.note)},
            {"rows", toJsonArray(exhibit.rows, evidenceRowJson)},
            {"omitted", exhibit.omitted}};
}

Exhibit readEvidence(const Field& field) {
    const std::vector<std::string> headings = field["headings"].texts();
    return {field["title"].text(),
            headings,
            field["bar_heading"].text(),
            field["name_heading"].text(),
            field["note"].text(),
            field["rows"].list([&](const Field& row) { return readEvidenceRow(row, headings.size()); }),
            field["omitted"].integer(0, INT_MAX)};
}

QJsonObject storedFindingJson(const Finding& finding) {
    return {{"code", toJson(finding.code)},
            {"severity", nameJson(kSeverityNames, finding.severity)},
            {"title", toJson(finding.title)},
            {"why", toJson(finding.why)},
            {"advice", toJson(finding.advice)},
            {"remedy", nameJson(kRemedyNames, finding.remedy.kind)},
            {"command", toJson(finding.remedy.command)},
            {"evidence", evidenceJson(finding.evidence)},
            {"nodes", textsJson(finding.nodes)},
            {"slots", toJson(finding.slots.toString())},
            {"since", toJson(finding.since)},
            {"seen", toJson(finding.seen)}};
}

Finding readFinding(const Field& field) {
    return {field["code"].text(),
            field["severity"].choice<Severity>(kSeverityNames),
            field["title"].text(),
            field["why"].text(),
            field["advice"].text(),
            {field["remedy"].choice<Remedy::Kind>(kRemedyNames), field["command"].text()},
            readEvidence(field["evidence"]),
            field["nodes"].texts(),
            field["slots"].slots(),
            field["since"].time(),
            field["seen"].time()};
}

} // namespace

QJsonObject storedDiagnosisJson(const Diagnosis& diagnosis) {
    const auto uncheckedJson = [](const UncheckedRule& rule) {
        return QJsonObject{{"code", toJson(rule.code)}, {"reason", toJson(rule.reason)}};
    };
    return {{"findings", toJsonArray(diagnosis.findings, storedFindingJson)},
            {"not_checked", toJsonArray(diagnosis.unchecked, uncheckedJson)},
            {"muted", textsJson(diagnosis.muted)}};
}

Diagnosis readDiagnosis(const Field& field) {
    Diagnosis diagnosis{field["findings"].list(readFinding), field["not_checked"].list([](const Field& rule) {
                            return UncheckedRule{rule["code"].text(), rule["reason"].text()};
                        })};
    const std::vector<std::string> muted = field["muted"].texts();
    diagnosis.mute({muted.begin(), muted.end()});
    return diagnosis;
}

} // namespace slotscope
