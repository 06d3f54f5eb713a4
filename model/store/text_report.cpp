#include "store/text_report.h"

#include "cluster/figures.h"
#include "cluster/health.h"
#include "cluster/text.h"
#include "diagnose/subjects.h"
#include "series/privacy.h"
#include "store/text_table.h"
#include "store/times.h"

#include <ranges>
#include <sstream>

#include <cmath>

namespace slotscope {
namespace {

void printFinding(std::ostream& out, const Finding& finding) {
    out << fmt::format("{}  {}  {}\n  {}\n",
                       upperCase(kSeverityNames.at(static_cast<std::size_t>(finding.severity))), finding.code,
                       finding.message(), finding.why);
    if (finding.severity != Severity::Info && !finding.evidence.rows.empty()) {
        out << exhibitText(finding.evidence);
    }
    out << "  " << finding.advice << '\n'
        << (finding.remedy.command.empty() ? "" : "  > " + finding.remedy.command + '\n') << '\n';
}

std::string sectionText(const Exhibit& exhibit) {
    return fmt::format("\n{}\n{}{}", exhibit.title, exhibit.rows.empty() ? "" : exhibitText(exhibit),
                       exhibit.note.empty() ? "" : "  " + exhibit.note + "\n");
}

Exhibit summaryShards(const ClusterState& state) {
    constexpr std::size_t mostRows = 30;
    Exhibit exhibit{"Shards", {"Shard", "Primary", "Replicas", "Slots", "Keys", "Memory", "Commands"}};
    for (const Shard& shard : state.shards) {
        const Figures figures = shardFigures(state, shard);
        exhibit.rows.push_back(
            {{cell::words(shard.name()), cell::words(state.primaryOf(shard).name()),
              cell::count(static_cast<double>(shard.replicas.size())), cell::count(figures.slots),
              cell::count(figures.keys), cell::bytes(figures.memory), cell::rate(figures.ops)},
             figures.memory});
    }
    if (exhibit.rows.size() > mostRows) {
        exhibit = brief(ranked(exhibit));
        exhibit.title = "The largest shards";
    }
    return exhibit;
}

Exhibit summaryEvents(const Timeline& timeline) {
    Exhibit exhibit{"Events, the latest first", {"Time", "Event"}};
    for (const Event& event : timeline.events() | std::views::reverse) {
        exhibit.rows.push_back({{cell::words(formatTime(event.time)), cell::words(event.text)}});
    }
    return brief(exhibit);
}

/// Nothing is known of these spans, so their lack of events means nothing.
std::string gapsText(const Timeline& timeline) {
    std::string text;
    std::optional<TimePoint> last;
    bool inGap = false;
    for (const auto& frame : timeline.frames()) {
        if (std::ranges::all_of(frame->low, [](float value) { return std::isnan(value); })) {
            inGap = true;
            continue;
        }
        if (std::exchange(inGap, false) && last) {
            text +=
                fmt::format("No readings between {} and {}.\n", formatTime(*last), formatTime(frame->time));
        }
        last = frame->time;
    }
    return text.empty() ? "" : "\n" + text;
}

} // namespace

std::string exhibitText(const Exhibit& exhibit) {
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
    std::ostringstream out;
    table.print(out);
    out << (exhibit.omitted > 0 ? fmt::format("  and {} more\n", exhibit.omitted) : "");
    return out.str();
}

std::string diagnosisText(const Observation& observation) {
    std::ostringstream out;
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
    return out.str();
}

std::string describeMoment(const ClusterState& state) {
    const Origin& origin = state.origin;
    const auto* kind = origin.kind == Origin::Kind::Snapshot   ? ", from a snapshot"
                       : origin.kind == Origin::Kind::Past     ? ", from the history"
                       : origin.kind == Origin::Kind::NodeList ? ", a list of nodes"
                                                               : "";
    return fmt::format("{}{} at {}{}", origin.name, origin.simulatedData ? " (simulated)" : "",
                       formatTime(state.time), kind);
}

std::string summaryText(const Observation& observation, bool withKeyNames) {
    const Observation shown = withKeyNames ? withoutSecrets(observation) : withAliases(observation);
    const ClusterState& state = *shown.state;
    std::string text =
        fmt::format("{}\n{} in {}\n", describeMoment(state), counted(std::ssize(state.nodes()), "node"),
                    counted(std::ssize(state.shards), "shard"));
    if (const Figures total = clusterFigures(state); state.origin.kind != Origin::Kind::NodeList) {
        text += fmt::format("{}\nKeys {}, memory {}, commands {} (reads {}, writes {})\n",
                            assessHealth(state).summary(), formatCount(total.keys), formatBytes(total.memory),
                            formatRate(total.ops), formatRate(total.reads), formatRate(total.writes));
    }
    text += sectionText(summaryShards(state));
    text += gapsText(shown.timeline);
    text += shown.timeline.events().empty() ? "" : sectionText(summaryEvents(shown.timeline));
    return text + "\n" + diagnosisText(shown);
}

std::string comparisonText(const ClusterState& before, const ClusterState& after) {
    const Comparison comparison = compare(before, after);
    std::string text = fmt::format("Before: {}\nAfter:  {}\n{}.\n", describeMoment(before),
                                   describeMoment(after), comparison.summary());
    for (const Exhibit& exhibit :
         {comparison.moves, comparison.nodes, comparison.shards, brief(comparison.slots)}) {
        text += exhibit.rows.empty() ? "" : sectionText(exhibit);
    }
    return text;
}

} // namespace slotscope
