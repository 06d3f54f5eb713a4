#include "app/cli/command.h"
#include "app/session/round_feed.h"
#include "plan/loss.h"
#include "store/text_table.h"

namespace slotscope {
namespace {

class HostsCommand : public TargetCommand {
    Arguments declare(Arguments& parent) override {
        return declareWithTarget(parent, "hosts", "Show what losing each zone, host and node would cost");
    }

    Result<ExitStatus> runOn(Session& session, Console& console) override {
        const auto losses = lossByPlace(*RoundFeed(session).next().state);
        if (!losses) {
            return passOn(losses);
        }
        constexpr std::array kinds{"zone", "host", "node"};
        Table table(
            {"IF LOST", "", "NODES", "SLOTS", "KEYS", "TRAFFIC", "SLOTS WITH NO FAILOVER", "PRIMARIES LEFT"},
            "llrrrrrl");
        for (const auto& [kind, name, loss] : *losses) {
            table.add({kinds[static_cast<int>(kind)], name, formatCount(loss.nodes), formatCount(loss.slots),
                       formatCount(loss.keys), formatRate(loss.ops), formatCount(loss.slotsStranded),
                       fmt::format("{} of {}{}", loss.primariesLeft, loss.primaries,
                                   loss.majorityRemains() ? "" : ": no majority")});
        }
        table.print(console.out);
        return ExitStatus::Done;
    }
};

} // namespace

std::unique_ptr<CliCommand> makeHostsCommand() {
    return std::make_unique<HostsCommand>();
}

} // namespace slotscope
