#include "app/cli/findings_report.h"

#include "app/cli/table.h"
#include "cluster/text.h"
#include "store/document.h"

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

void printFinding(std::ostream& out, const Finding& finding) {
    out << fmt::format("{}  {}  {}\n  {}\n",
                       upperCase(kSeverityNames.at(static_cast<std::size_t>(finding.severity))), finding.code,
                       finding.message(), finding.why);
    if (finding.severity != Severity::Info && !finding.evidence.rows.empty()) {
        printExhibit(out, finding.evidence);
    }
    out << "  " << finding.advice << '\n'
        << (finding.remedy.command.empty() ? "" : "  > " + finding.remedy.command + '\n') << '\n';
}

} // namespace

void printExhibit(std::ostream& out, const Exhibit& exhibit) {
    // An empty first column indents the table.
    Table::Row heading{""};
    std::string alignments = "l";
    const bool named =
        std::ranges::any_of(exhibit.rows, [](const Exhibit::Row& row) { return row.name.has_value(); });
    if (named) {
        heading.push_back(upperCase(exhibit.nameHeading));
        alignments += 'l';
    }
    for (std::size_t column = 0; column < exhibit.headings.size(); ++column) {
        heading.push_back(upperCase(exhibit.headings[column]));
        alignments +=
            std::ranges::any_of(exhibit.rows,
                                [&](const Exhibit::Row& row) { return row.cells[column].value.has_value(); })
                ? 'r'
                : 'l';
    }
    Table table(heading, alignments);
    for (const Exhibit::Row& row : exhibit.rows) {
        Table::Row cells{""};
        if (named) {
            cells.push_back(row.name ? row.name->shown() : "");
        }
        std::ranges::transform(row.cells, std::back_inserter(cells), &Exhibit::Cell::text);
        table.add(std::move(cells));
    }
    table.print(out);
    out << (exhibit.omitted > 0 ? fmt::format("  and {} more\n", exhibit.omitted) : "");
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
    const Diagnosis& diagnosis = *observation.diagnosis;
    std::vector<std::string> muted;
    for (const Finding& finding : diagnosis.findings) {
        if (finding.muted) {
            muted.push_back(finding.code);
        } else {
            printFinding(out, finding);
        }
    }
    std::map<std::string, std::vector<std::string>> codesByReason;
    for (const UncheckedRule& rule : diagnosis.unchecked) {
        codesByReason[rule.reason].push_back(rule.code);
    }
    for (const auto& [reason, codes] : codesByReason) {
        out << fmt::format("Not checked: {}\n  {}\n", fmt::join(codes, ", "), reason);
    }
    out << (codesByReason.empty() ? "" : "\n")
        << (muted.empty() ? "" : fmt::format("Found, but muted or ignored: {}\n", fmt::join(muted, ", ")));
    const KeySample& sample = *observation.state->slots.sample;
    out << diagnosis.summary() << (sample.coverage > 0 ? ". " + sample.basis() : ".") << '\n';
}

} // namespace slotscope
