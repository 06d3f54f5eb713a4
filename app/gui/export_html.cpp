#include "app/gui/export_html.h"

#include "cluster/figures.h"
#include "cluster/health.h"
#include "diagnose/subjects.h"
#include "store/times.h"
#include "widgets/export/table_exhibit.h"
#include "widgets/operations/run_rows.h"
#include "widgets/overview/shard_rows.h"

#include <QDateTime>

namespace slotscope {
namespace {

constexpr auto kTableStart = "<table width=100% cellspacing=0 cellpadding=4 class=rows>";

QString noteHtml(std::string_view text) {
    return text.empty() ? QString() : htmlElement("p class=note", text);
}

QString exhibitHtml(const Exhibit& exhibit) {
    if (exhibit.rows.empty()) {
        return noteHtml(exhibit.note);
    }
    const bool named = !exhibit.nameHeading.empty();
    QStringList alignments;
    QString html = QString(kTableStart) + "<thead><tr>" +
                   (named ? htmlElement("th align=left", exhibit.nameHeading) : "");
    for (std::size_t index = 0; index < exhibit.headings.size(); ++index) {
        const bool figures = std::ranges::any_of(
            exhibit.rows, [&](const Exhibit::Row& line) { return line.cells[index].value.has_value(); });
        alignments << (figures && (named || index > 0) ? " align=right" : " align=left");
        html += htmlElement("th" + alignments.back(), exhibit.headings[index]);
    }
    html += "</tr></thead>";
    for (const Exhibit::Row& line : exhibit.rows) {
        html += "<tr>" + (named ? htmlElement("td class=cell", line.name ? line.name->shown() : "–") : "");
        for (int index = 0; index < alignments.size(); ++index) {
            html += htmlElement("td class=cell" + alignments[index], line.cells[index].text);
        }
        html += "</tr>";
    }
    return html + "</table>" +
           noteHtml((exhibit.omitted > 0 ? fmt::format("And {} more. ", formatCount(exhibit.omitted)) : "") +
                    exhibit.note);
}

/// Keeps the start and the end of what is too long to read.
Exhibit abridged(Exhibit exhibit, int most) {
    if (const auto excess = std::ssize(exhibit.rows) - most; excess > 0) {
        const auto gap = exhibit.rows.erase(exhibit.rows.begin() + most / 2, exhibit.rows.end() - most / 2);
        Exhibit::Row mark{std::vector<Exhibit::Cell>(exhibit.headings.size())};
        mark.cells.at(1).text = fmt::format("… {} left out …", counted(excess, "row"));
        exhibit.rows.insert(gap, mark);
    }
    return exhibit;
}

std::string originMark(const Origin& origin) {
    const std::string kind =
        origin.kind == Origin::Kind::Snapshot   ? "From a snapshot, not the cluster as it is now."
        : origin.kind == Origin::Kind::Past     ? "A past moment, from the recorded history."
        : origin.kind == Origin::Kind::NodeList ? "From a list of nodes, which has no figures."
                                                : "";
    return (origin.simulatedData ? "Simulated data, not a real cluster. " : "") + kind;
}

QString severityHtml(const Finding& finding) {
    const auto index = static_cast<std::size_t>(finding.severity);
    return htmlElement("span class=" + qs(kSeverityNames.at(index)),
                       std::array{"Info", "Warning", "Critical"}.at(index));
}

QString findingHtml(const Finding& finding, TimePoint now) {
    return "<h3>" + severityHtml(finding) + "&nbsp; " + htmlElement("span", finding.message()) + "</h3>" +
           noteHtml(finding.code + (finding.muted ? " · muted" : "") + " · first seen " +
                    formatTime(finding.since) +
                    (finding.seen < now ? " · figures of " + formatTime(finding.seen) : "")) +
           htmlElement("p", finding.why) + exhibitHtml(finding.evidence) + htmlElement("p", finding.advice) +
           (finding.remedy.command.empty() ? "" : htmlElement("p class=command", finding.remedy.command));
}

} // namespace

QString reportStyleSheet() {
    QString sheet = R"(
        h1, h2, h3, p, td { color: @text; }
        h1 { margin: 0; }
        h2 { margin: 22px 0 6px 0; }
        h3 { margin: 16px 0 2px 0; }
        p { margin: 5px 0; }
        table.rows { border-collapse: collapse; margin: 4px 0; }
        th { color: @muted; background-color: @raised; font-size: 10px; font-weight: 600; }
        td.cell { font-size: 11px; border-bottom: 1px solid @border; }
        th, td.cell { padding: 3px 7px; }
        .note { color: @muted; font-size: 10px; }
        .figure { font-size: 17px; font-weight: 600; }
        .name { font-weight: 600; }
        .command { font-family: monospace; font-size: 10px; background-color: @raised; }
        .mark { color: @accent; background-color: @selected; font-weight: 600; }
        .good { color: @good; } .info { color: @accent; } .warning { color: @warning; } .critical { color: @danger; }
    )";
    for (const auto& [name, token] : {std::pair("@text", Token::Text),
                                      {"@muted", Token::Muted},
                                      {"@raised", Token::Raised},
                                      {"@border", Token::Border},
                                      {"@accent", Token::Accent},
                                      {"@selected", Token::Selected},
                                      {"@good", Token::Good},
                                      {"@warning", Token::Warning},
                                      {"@danger", Token::Danger}}) {
        sheet.replace(name, colorOf(token).name());
    }
    return sheet;
}

QString htmlElement(const QString& element, std::string_view text) {
    return "<" + element + ">" + qs(text).toHtmlEscaped() + "</" + element.section(' ', 0, 0) + ">";
}

QString summaryHtml(const Observation& observation, bool withKeyNames) {
    const ClusterState& state = *observation.state;
    const QDateTime time = QDateTime::fromMSecsSinceEpoch(state.time.time_since_epoch() / 1ms);
    QString html =
        noteHtml("Slotscope cluster report") + htmlElement("h1", state.origin.name) +
        htmlElement("p", fmt::format("{} ({}). All times are in this zone. {}", formatTime(state.time),
                                     time.timeZoneAbbreviation().toStdString(),
                                     withKeyNames ? "This report holds key names."
                                                  : "Key names and hash tags are aliases."));
    if (const std::string mark = originMark(state.origin); !mark.empty()) {
        html += "<table width=100% cellspacing=0 cellpadding=7><tr>" + htmlElement("td class=mark", mark) +
                "</tr></table>";
    }
    const Figures all = clusterFigures(state);
    const bool listed = state.origin.kind == Origin::Kind::NodeList;
    html += "<h2>Summary</h2><table width=100% cellspacing=0 cellpadding=2><tr>";
    for (const auto& [caption, figure] : std::initializer_list<std::pair<const char*, std::string>>{
             {"Shards", formatCount(state.shards.size())},
             {listed ? "Nodes" : "Nodes up",
              (listed ? "" : formatCount(std::ranges::count_if(state.statuses, &NodeStatus::up)) + " of ") +
                  formatCount(state.nodes().size())},
             {"Keys", formatCompact(all.keys)},
             {"Memory", formatBytes(all.memory)},
             {"Reads", formatRate(all.reads)},
             {"Writes", formatRate(all.writes)}}) {
        html += "<td>" + htmlElement("span class=note", caption) + "<br>" +
                htmlElement("span class=figure", figure) + "</td>";
    }
    html += "</tr></table>";
    if (!listed) {
        const Health health = assessHealth(state);
        const QString tone =
            std::array{"good", "warning", "critical"}.at(static_cast<std::size_t>(health.level));
        html += "<p><b>" + htmlElement("span class=" + tone, health.summary() + ".") + "</b></p>";
    }
    html += htmlElement("p", "Findings: " + observation.diagnosis->summary() + ".");
    for (const Finding& finding : observation.diagnosis->findings) {
        if (!finding.muted && finding.severity != Severity::Info) {
            html += "<p><b>" + severityHtml(finding) + "</b>&nbsp; " +
                    htmlElement("span", finding.message()) + "</p>";
        }
    }
    return html;
}

QString eventsHtml(const Timeline& timeline) {
    Exhibit exhibit{{}, {"Time", "Event"}};
    for (const Event& event : timeline.events()) {
        exhibit.rows.push_back({{cell::words(formatTime(event.time)), cell::words(event.text)}});
    }
    exhibit.note = exhibit.rows.empty() ? "None was seen in this period." : "";
    return "<h2>Events</h2>" + exhibitHtml(exhibit);
}

QString shardsHtml(const Observation& observation) {
    return "<h2>Shards</h2>" + exhibitHtml(exhibitOfRows(shardColumns(), shardRows(observation)));
}

QString findingsHtml(const Observation& observation) {
    const Diagnosis& diagnosis = *observation.diagnosis;
    const KeySample& sample = *observation.state->slots.sample;
    QString html = "<h2>Findings</h2>" +
                   htmlElement("p", diagnosis.summary() + ". " + (sample.coverage > 0 ? sample.basis() : ""));
    for (const Finding& finding : diagnosis.findings) {
        html += findingHtml(finding, observation.state->time);
    }
    Exhibit unchecked{{}, {"Rule", "Why not"}};
    for (const UncheckedRule& rule : diagnosis.unchecked) {
        unchecked.rows.push_back({{cell::words(rule.code), cell::words(rule.reason)}});
    }
    return html + (unchecked.rows.empty() ? "" : "<h3>Rules not checked</h3>" + exhibitHtml(unchecked));
}

QString operationsHtml(const std::vector<ReportedRun>& runs, const Topology& topology) {
    constexpr int kMostRows = 40;
    QString html =
        "<h2>Operations</h2>" + noteHtml(runs.empty() ? "This machine's journal has no plan for this cluster."
                                                      : "From this machine's journal, the latest first.");
    for (const auto& [run, rows] : runs) {
        html += htmlElement("h3", run.plan.title) +
                noteHtml(fmt::format(
                    "{} · started {} by {}{}", runStateCell(run).text.toStdString(), formatTime(run.started),
                    run.applier, run.ended ? " · took " + formatDuration(*run.ended - run.started) : "")) +
                (run.message.empty() ? "" : htmlElement("p", run.message)) +
                exhibitHtml(abridged(exhibitOfRows(stepColumns(), stepRows(run, rows, topology)), kMostRows));
    }
    return html;
}

} // namespace slotscope
