#include "app/cli/command.h"

#include "app/session/password.h"

namespace slotscope {

Arguments TargetCommand::declareWithTarget(Arguments& parent, const std::string& name,
                                           const std::string& description) {
    Arguments arguments = parent.subcommand(name, description);
    arguments.required("TARGET", m_target,
                       "host:port[,host:port...], a redis:// URL, demo[:SCENARIO], twin:TARGET, or a file");
    arguments.option("--user", m_link.credentials.user, "ACL user");
    arguments.flag("--askpass", m_askPassword, "Ask for the password instead of reading REDISCLI_AUTH");
    arguments.number("--timeout", m_timeoutSeconds, 0.01, 3600, "Seconds to wait for a node (default 3)");
    return arguments;
}

Result<ExitStatus> TargetCommand::run(Console& console) {
    if (const auto prepared = prepare(); !prepared) {
        return passOn(prepared);
    }
    m_link.timeout = fromSeconds(m_timeoutSeconds);
    m_link.credentials.password =
        m_askPassword ? askPassword(console.in, console.err) : passwordFromEnvironment();
    auto session = parseTarget(m_target, m_link).and_then(Session::open);
    if (!session && session.error().kind == Error::Kind::Login && !m_link.credentials.given() &&
        m_target.find('@') == std::string::npos) {
        session.error().message.pop_back();
        session.error().message += ": set REDISCLI_AUTH, or use --askpass.";
    }
    return session.and_then([&](const std::shared_ptr<Session>& open) { return runOn(*open, console); });
}

void declareSampling(Arguments& arguments, double& seconds) {
    arguments.number(
        "--sample-traffic", seconds, 0.1, 60,
        "Where the servers count no traffic per slot, run MONITOR this many seconds on each node");
}

Result<StatePtr> measureEverything(Session& session, const StatePtr& state,
                                   std::optional<double> sampleSeconds) {
    const StatePtr measured =
        session.measure(state, {.survey = MeasureOrder::Survey::Full, .traffic = sampleSeconds.has_value()});
    const bool sample = sampleSeconds > 0 && !measured->slots.traffic.sum(measured->topology->covered());
    return sample ? session.sampleTraffic(measured, fromSeconds(*sampleSeconds)) : measured;
}

} // namespace slotscope
