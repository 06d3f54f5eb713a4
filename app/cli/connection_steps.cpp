#include "app/cli/command.h"
#include "app/cli/status_report.h"
#include "app/session/saved_connections.h"
#include "store/document.h"
#include "store/text_table.h"

namespace slotscope {
namespace {

const char* stepVerdictName(const ConnectionReport::Step& step) {
    return std::array{"passed", "failed", "not tried"}.at(static_cast<std::size_t>(step.verdict));
}

QJsonObject connectionReportJson(const ConnectionReport& report) {
    const auto stepJson = [](const ConnectionReport::Step& step) {
        return QJsonObject{{"step", stepName(step.step)},
                           {"result", stepVerdictName(step)},
                           {"detail", toJson(step.detail)}};
    };
    const auto missingJson = [](const ConnectionReport::MissingPermission& missing) {
        return QJsonObject{
            {"command", toJson(missing.command)},
            {"feature", toJson(missing.feature)},
            {"grant", missing.grant.empty() ? QJsonValue() : toJson(missing.grant)},
            {"nodes", toJsonArray(missing.nodes, [](const std::string& node) { return toJson(node); })}};
    };
    const auto failed = report.firstFailure();
    return {{"failed_step", failed ? stepName(*failed) : QJsonValue()},
            {"steps", toJsonArray(report.steps, stepJson)},
            {"missing", toJsonArray(report.missing, missingJson)}};
}

void printConnectionReport(std::ostream& out, const ConnectionReport& report) {
    Table steps({"STEP", "RESULT", ""}, "lll");
    for (const auto& step : report.steps) {
        steps.add({stepName(step.step), stepVerdictName(step), step.detail});
    }
    steps.print(out);
    if (report.missing.empty()) {
        return;
    }
    Table missing({"COMMAND", "GRANT", "REFUSED BY", "WHAT IS LOST"}, "llll");
    for (const auto& [command, feature, grant, nodes] : report.missing) {
        missing.add({command, grant.empty() ? "none: it is renamed or absent" : grant,
                     nodes.size() == 1 ? nodes.front() : counted(std::ssize(nodes), "node"), feature});
    }
    out << '\n';
    missing.print(out);
}

class ConnectionTestCommand : public CliCommand {
    Arguments declare(Arguments& parent) override {
        Arguments arguments = parent.subcommand("test", "Connect step by step, and say which step fails");
        arguments.required("TARGET", m_target, "host:port[,host:port...], a URL or @SAVED");
        declareConnection(arguments, m_flags);
        arguments.flag("--operate", m_operate, "Also try the rights that plans need; this changes nothing");
        arguments.flag("--json", m_json, "Print JSON");
        return arguments;
    }

    Result<ExitStatus> run(Console& console) override {
        auto target = readLinkOptions(m_flags, console).and_then([this](const LinkOptions& link) {
            return parseTarget(m_target, link);
        });
        if (!target) {
            return passOn(target);
        }
        if (!std::holds_alternative<LiveTarget>(*target)) {
            return badInput("Only addresses, a URL or a saved connection can be tested.");
        }
        const auto test = [&] {
            return testConnection(std::get<LiveTarget>(*target),
                                  m_operate ? Access::Operate : Access::ReadOnly);
        };
        auto report = test();
        if (!report && askForSavedPassword(*target, console)) {
            report = test();
        }
        return report.map([&](const ConnectionReport& found) {
            if (m_json) {
                printJson(console.out, connectionReportJson(found));
            } else {
                printConnectionReport(console.out, found);
            }
            const auto failed = found.firstFailure();
            return !failed                      ? ExitStatus::Done
                   : *failed >= DialStep::Nodes ? ExitStatus::Refused
                                                : ExitStatus::Unusable;
        });
    }

    std::string m_target;
    ConnectionFlags m_flags;
    bool m_operate = false;
    bool m_json = false;
};

} // namespace

std::unique_ptr<CliCommand> makeConnectionTestCommand() {
    return std::make_unique<ConnectionTestCommand>();
}

} // namespace slotscope
