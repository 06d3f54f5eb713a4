#include "app/cli/command.h"

#include "app/session/password.h"

namespace slotscope {

Arguments TargetCommand::declareWithTarget(Arguments& parent, const std::string& name,
                                           const std::string& description) {
    Arguments arguments = parent.subcommand(name, description);
    arguments.required(
        "TARGET", m_target,
        "host:port[,host:port...], a redis:// URL, @SAVED, demo[:SCENARIO], twin:TARGET, or a file");
    declareConnection(arguments, m_flags);
    return arguments;
}

Result<ExitStatus> TargetCommand::run(Console& console) {
    if (const auto prepared = prepare(); !prepared) {
        return passOn(prepared);
    }
    auto target = readLinkOptions(m_flags, console).and_then([this](const LinkOptions& link) {
        m_link = link;
        return parseTarget(m_target, link);
    });
    auto session = target.and_then(Session::open);
    const auto loginFailed = [&] { return !session && session.error().kind == Error::Kind::Login; };
    if (loginFailed() && askForSavedPassword(*target, console)) {
        session = Session::open(*target);
    }
    if (loginFailed() && session.error().message.ends_with("requires a password.")) {
        session.error().message.pop_back();
        session.error().message += ": set REDISCLI_AUTH, or use --askpass.";
    }
    return session.and_then([&](const std::shared_ptr<Session>& open) { return runOn(*open, console); });
}

void declareConnection(Arguments& arguments, ConnectionFlags& flags) {
    for (const auto& [name, help, value] : flags.table()) {
        if (auto* const* text = std::get_if<std::string*>(&value)) {
            arguments.option(name, **text, help);
        } else if (auto* const* set = std::get_if<bool*>(&value)) {
            arguments.flag(name, **set, help);
        } else {
            arguments.repeatable(name, *std::get<std::vector<std::string>*>(value), help);
        }
    }
}

Result<LinkOptions> readLinkOptions(const ConnectionFlags& flags, Console& console) {
    return flags.options().map([&](LinkOptions link) {
        if (flags.askPassword()) {
            link.credentials = {link.credentials.user, askPassword(console.in, console.err)};
        }
        return link;
    });
}

bool askForSavedPassword(Target& target, Console& console) {
    if (auto* twin = std::get_if<TwinTarget>(&target)) {
        const auto original = std::make_shared<Target>(*twin->original);
        twin->original = original;
        return askForSavedPassword(*original, console);
    }
    auto* live = std::get_if<LiveTarget>(&target);
    if (live == nullptr || live->link.profile.name.empty() || !console.terminal ||
        !live->link.credentials.password.empty()) {
        return false;
    }
    live->link.credentials = {live->link.credentials.user, askPassword(console.in, console.err)};
    return true;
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
