#include "app/cli/plan_report.h"

#include "cluster/text.h"
#include "store/text_table.h"

namespace slotscope {
namespace {

std::string change(const std::string& before, const std::string& after, std::string_view mark = {}) {
    return before == after ? before : fmt::format("{} → {}{}", before, mark, after);
}

void printShards(std::ostream& out, const Preview& preview) {
    constexpr std::size_t listAllUpTo = 24;
    const SlotMetric& traffic = preview.after->slots.traffic;
    Table table(
        {"SHARD", "PRIMARY", "REPLICAS", "SLOTS", "KEYS", "MEMORY", traffic.available() ? "TRAFFIC" : ""},
        "rlrrrrr");
    for (const auto& [shard, before, after, changed, added, removed] : preview.shards) {
        if (added) {
            table.add({std::to_string(shard), "new: " + after.primary.name(), formatCount(after.replicas),
                       "0", "0"});
        } else if (changed || preview.shards.size() <= listAllUpTo) {
            table.add(
                {std::to_string(shard),
                 change(before.primary.name(), removed ? "removed" : after.primary.name()),
                 change(formatCount(before.replicas), formatCount(after.replicas)),
                 change(formatCount(before.slots), formatCount(after.slots)),
                 change(formatCount(before.keys), formatCount(after.keys)),
                 change(formatBytes(before.memory), formatBytes(after.memory), after.memory ? "≈ " : ""),
                 traffic.available() ? change(traffic.format(before.traffic), traffic.format(after.traffic))
                                     : ""});
        }
    }
    table.print(out);
}

} // namespace

void printPreview(std::ostream& out, const Plan& plan, const Preview& preview) {
    out << fmt::format("Plan {}: {}\n", plan.id, plan.title);
    for (std::size_t index = 0; index < plan.steps.size(); ++index) {
        out << fmt::format("{:>4}. {}\n", index + 1, describe(plan.steps[index]));
    }
    out << '\n';
    printShards(out, preview);
    if (!preview.moving.empty()) {
        const auto about = [](bool known, const std::string& figure) {
            return known ? "≈ " + figure : "unknown";
        };
        out << fmt::format("\nTo move: {}, {}, {}. Time: {}.\n", counted(preview.moving.size(), "slot"),
                           preview.keys ? counted(std::llround(*preview.keys), "key") : "uncounted keys",
                           about(preview.bytes.has_value(), formatBytes(preview.bytes)),
                           about(preview.duration.has_value(), formatDuration(preview.duration)));
    }
    if (preview.longestOpen) {
        out << "The longest that a slot will be open: ≈ " << formatDuration(preview.longestOpen) << ".\n";
    }
    for (const std::string& note : preview.notes) {
        out << "Note: " << note << '\n';
    }
}

void printChecks(std::ostream& out, const Checks& checks) {
    constexpr std::array verdicts{"ok", "later", "warning", "accepted", "FAILED"};
    Table table({"CHECK", "", ""}, "lll");
    for (const Check& check : checks) {
        table.add({check.name, verdicts[static_cast<int>(check.verdict)], check.reason});
        for (const std::string& key : check.keys) {
            table.add({"", "", "Key: " + printable(key)});
        }
        if (!check.remedy.empty()) {
            table.add({"", "",
                       check.remedy + (check.failed() && check.acceptable
                                           ? " To go ahead anyway: --accept " + check.name
                                           : "")});
        }
    }
    out << '\n';
    table.print(out);
    for (const Check& check : checks) {
        out << (check.command.empty() ? "" : "\n" + check.command + "\n");
    }
}

void ProgressLine::show(const Progress& progress) {
    std::string line = progress.activity;
    if (m_terminal) {
        constexpr int barWidth = 20;
        line = fmt::format(
            "[{:<{}}] {:3.0f}% {}{}", std::string(static_cast<int>(progress.fraction * barWidth), '#'),
            barWidth, progress.fraction * 100, progress.activity.substr(0, 36),
            progress.timeLeft > 1s ? ", ≈ " + formatDuration(progress.timeLeft) + " left" : "");
    }
    if (line != m_shown) {
        m_shown = line;
        m_out << (m_terminal ? "\r" + line + "\x1b[K" : line + "\n") << std::flush;
    }
}

void ProgressLine::clear() {
    m_out << (m_terminal ? "\r\x1b[K" : "") << std::flush;
}

} // namespace slotscope
