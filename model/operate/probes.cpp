#include "operate/probes.h"

#include "cluster/text.h"
#include "operate/preflight.h"
#include "plan/standing.h"

#include <set>

namespace slotscope {
namespace {

// Each is refused for its arguments, and so does nothing; but a server checks permissions first. Unlike
// ACL DRYRUN this works on every version, needs no grant of its own, and also finds renamed commands.
const Command kTrySetSlot{"CLUSTER", "SETSLOT", "-1", "STABLE"};
const Command kTryListKeys{"CLUSTER", "GETKEYSINSLOT", "0", "0"};
const Command kTryMigrate{"MIGRATE", "", "0", "", "no-database", "0", "KEYS", "slotscope-probe"};
const Command kTryRestore{"RESTORE-ASKING", "slotscope-probe", "-1", ""};
const Command kTrySelect{"SELECT", "0"};
const Command kTryFailover{"CLUSTER", "FAILOVER", "PROBE"};
const Command kListClients{"CLIENT", "LIST", "TYPE", "normal"};

using Trials = std::map<const Node*, std::set<Command>>;

void addTrials(Trials& trials, const MoveStep& step, const Topology& topology) {
    if (const MoveStanding standing = standingOf(step, topology); standing.pending()) {
        trials[standing.source].insert({kTrySetSlot, kTryListKeys, kTryMigrate});
        trials[standing.target].insert({kTrySetSlot, kTryRestore, kTrySelect});
    }
}

void addTrials(Trials& trials, const FailoverStep& step, const Topology& topology) {
    if (const Node* replica = topology.find(step.replica.id); replica != nullptr && replica->isReplica()) {
        trials[replica].insert(kTryFailover);
    }
}

std::string_view clientField(std::string_view line, std::string_view name) {
    while (!line.empty()) {
        auto field = takeUntil(line, ' ');
        if (takeUntil(field, '=') == name) {
            return field;
        }
    }
    return {};
}

void findRivals(std::string_view clients, std::string_view ownName, std::set<std::string>& rivals) {
    // An applier shows itself every few seconds, so one this quiet has lost its network or been frozen.
    constexpr int abandonedAfterSeconds = 10;
    while (!clients.empty()) {
        const auto line = takeUntil(clients, '\n');
        auto name = clientField(line, "name");
        if (name.starts_with(kApplierPrefix) && name != ownName &&
            parseNumber<int>(clientField(line, "idle")) < abandonedAfterSeconds) {
            name.remove_prefix(kApplierPrefix.size());
            const auto plan = takeUntil(name, ':');
            rivals.insert(
                fmt::format("{} is applying plan {}.", printable(takeUntil(name, ':')), printable(plan)));
        }
    }
}

} // namespace

void probeNodes(Courier& courier, const Plan& plan, const ClusterState& state, Evidence& evidence) {
    Trials trials;
    for (const Step& step : plan.steps) {
        std::visit([&](const auto& kind) { addTrials(trials, kind, *state.topology); }, step);
    }
    std::vector<Request> requests;
    for (const Node* node : nodesInvolved(plan, *state.topology)) {
        if (state.statusOf(node->id).up()) {
            requests.push_back({*node, {kListClients}});
            std::ranges::copy(trials[node], std::back_inserter(requests.back().commands));
        }
    }
    const auto results = courier.askAll(requests);
    std::set<std::string> rivals;
    for (std::size_t index = 0; index < requests.size(); ++index) {
        if (!results[index]) {
            continue;
        }
        const Replies& replies = *results[index];
        findRivals(replies.front().text, courier.clientName(), rivals);
        for (std::size_t trial = 1; trial < replies.size(); ++trial) {
            if (replies[trial].isRefusal()) {
                evidence.deniedCommands[requests[index].node.id].push_back(
                    commandName(requests[index].commands[trial]));
            }
        }
    }
    evidence.rivals.insert(evidence.rivals.end(), rivals.begin(), rivals.end());
}

} // namespace slotscope
