#include "operate/probes.h"

#include "cluster/text.h"
#include "monitor/atomic_jobs.h"
#include "operate/client_list.h"
#include "operate/key_carrier.h"
#include "operate/preflight.h"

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
const Command kTryMeet{"CLUSTER", "MEET", "no-address", "no-port"};
const Command kTryReplicate{"CLUSTER", "REPLICATE", "no-node"};
const Command kTryForget{"CLUSTER", "FORGET", "no-node"};
const Command kTryReset{"CLUSTER", "RESET", "PROBE"};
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

void addTrials(Trials& trials, const RepairStep& step, const Topology& topology) {
    if (const Node* owner = step.owner.primaryIn(topology)) {
        trials[owner].insert({kTrySetSlot, kTryRestore, kTrySelect});
    }
    for (const ShardRef& shard : step.holders) {
        trials[shard.primaryIn(topology)].insert({kTrySetSlot, kTryListKeys, kTryMigrate});
    }
}

void addTrials(Trials& trials, const SlotStatsStep& step, const Topology& topology) {
    for (const NodeRef& node : step.nodes) {
        trials[topology.find(node.id)].insert(
            {{"CONFIG", "GET", "slotscope-probe"}, {"CONFIG", "SET", "slotscope-probe", ""}});
    }
}

void addTrials(Trials& /*trials*/, const JoinStep& /*step*/, const Topology& /*topology*/) {}

void addTrials(Trials& trials, const ReplicateStep& step, const Topology& topology) {
    trials[topology.find(step.node.id)].insert(kTryReplicate);
}

void addTrials(Trials& trials, const ForgetStep& step, const Topology& topology) {
    for (const Node& node : topology.nodes()) {
        trials[&node].insert(node.id == step.node.id ? kTryReset : kTryForget);
    }
}

/// Adds other appliers, and says whether some other tool may be resharding.
bool findRivals(std::string_view clients, std::string_view ownName, std::set<std::string>& rivals) {
    // An applier shows itself every few seconds, so one this quiet has lost its network or been frozen.
    constexpr int abandonedAfterSeconds = 10;
    bool otherTool = false;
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
        // Redis 6.2 names no subcommand.
        constexpr std::array resharding{"migrate", "cluster|setslot", "cluster|getkeysinslot", "cluster"};
        otherTool |= !clientField(line, "name").starts_with("slotscope") &&
                     parseNumber<int>(clientField(line, "idle")) < 2 &&
                     std::ranges::count(resharding, clientField(line, "cmd")) > 0;
    }
    return otherTool;
}

Pipeline atomicTrials(const ServerVersion& version) {
    if (!version.hasAtomicMigration()) {
        return {};
    }
    Pipeline trials{listJobsCommand(version.product)};
    if (version.product == Product::Valkey) {
        trials.insert(trials.end(), {{"CLUSTER", "MIGRATESLOTS", "SLOTSRANGE", "-1", "-1", "NODE", "none"},
                                     {"CONFIG", "GET", "masterauth"}});
    }
    return trials;
}

void judgeAtomicTrials(const Courier& courier, const Request& asked, const Replies& replies,
                       Evidence& evidence, Sightings& sightings) {
    for (const AtomicJob& job : readJobs(replies.front())) {
        if (job.state == AtomicJob::State::Running) {
            sightings.runningJobs[asked.node.id].push_back(job);
        }
    }
    for (std::size_t index = 0; index < replies.size(); ++index) {
        if (asked.commands[index][0] != "CONFIG" && replies[index].isRefusal()) {
            evidence.atomicObstacles[asked.node.id] =
                "will not run " + commandName(asked.commands[index]) + " for this user";
        } else if (asked.commands[index][0] == "CONFIG" && replies[index].isArray() &&
                   replies[index][1].text.empty() && courier.network().options.credentials.given()) {
            evidence.atomicObstacles[asked.node.id] = "has no masterauth to log in to the other with";
        }
    }
}

} // namespace

Sightings probeNodes(Courier& courier, const Plan& plan, const ClusterState& state, Evidence& evidence) {
    Trials trials;
    for (const Step& step : plan.steps) {
        std::visit([&](const auto& kind) { addTrials(trials, kind, *state.topology); }, step);
    }
    std::vector<Request> requests;
    for (const Node* node : nodesInvolved(plan, *state.topology)) {
        if (const Info* info = state.statusOf(node->id).info()) {
            requests.push_back({*node, {kListClients}});
            std::ranges::copy(trials[node], std::back_inserter(requests.back().commands));
            if (!plan.stepsOf<MoveStep>().empty()) {
                requests.push_back({*node, atomicTrials(info->version())});
            }
        }
    }
    for (const auto& [id, newcomer] : evidence.newcomers) {
        if (newcomer) {
            requests.push_back({newcomer->node, {kListClients, kTryMeet}});
            if (std::ranges::count(plan.stepsOf<ReplicateStep>(), id,
                                   [](const ReplicateStep& step) { return step.node.id; }) > 0) {
                requests.back().commands.push_back(kTryReplicate);
            }
        }
    }
    const auto results = courier.askAll(requests);
    Sightings sightings;
    std::set<std::string> rivals;
    for (std::size_t index = 0; index < requests.size(); ++index) {
        const auto& [node, commands, database, timeout] = requests[index];
        if (!results[index] || commands.empty()) {
            continue;
        }
        const Replies& replies = *results[index];
        if (commands.front() != kListClients) {
            judgeAtomicTrials(courier, requests[index], replies, evidence, sightings);
            continue;
        }
        sightings.otherTool |=
            replies.front().isError() || findRivals(replies.front().text, courier.clientName(), rivals);
        for (std::size_t trial = 1; trial < replies.size(); ++trial) {
            if (replies[trial].isRefusal()) {
                evidence.deniedCommands[node.name()].push_back(commandName(commands[trial]));
            }
        }
    }
    evidence.rivals.insert(evidence.rivals.end(), rivals.begin(), rivals.end());
    return sightings;
}

void probeLinks(Courier& courier, const ClusterState& state, const std::vector<MoveStanding>& moves,
                Evidence& evidence) {
    constexpr double smallBytes = 1 * kMiB;
    // The source is blocked for this long if the target's packets are dropped.
    constexpr Duration patience = 1s;
    for (const MoveStanding& move : moves) {
        const std::vector<Slot> closed = (move.remaining - move.open).list();
        const auto slot =
            std::ranges::find_if(closed, [&](Slot candidate) { return state.slots.keys.at(candidate) > 0; });
        // A target with a slot open has been reached before, and may be down until that move is resumed.
        if (slot == closed.end() || !move.target->markers.empty() ||
            !state.statusOf(move.target->id).runningJobs.empty() ||
            !state.statusOf(move.source->id).runningJobs.empty()) {
            continue;
        }
        const auto listed =
            courier.ask({*move.source, {{"CLUSTER", "GETKEYSINSLOT", std::to_string(*slot), "1"}}});
        if (!listed || listed->front().elements.empty()) {
            continue;
        }
        const std::string& key = listed->front()[0].text;
        const auto size = courier.ask({*move.source, {{"MEMORY", "USAGE", key}}});
        if (!size || !size->front().isInteger() || static_cast<double>(size->front().integer) > smallBytes) {
            continue;
        }
        Command offer = migrateCommand(courier, move.target->address, 0, patience, "COPY");
        offer.push_back(key);
        auto answer = courier.ask({*move.source, {offer}, 0, 5 * patience});
        // A node that has just joined refuses keys for a few seconds.
        const TimePoint deadline = courier.now() + 8s;
        while (answer && answer->front().text.find("CLUSTERDOWN") != std::string::npos &&
               courier.now() < deadline) {
            courier.pause(200ms);
            answer = courier.ask({*move.source, {offer}, 0, 5 * patience});
        }
        if (answer && answer->front().isError() && answer->front().text.find("MOVED") == std::string::npos) {
            evidence.linkFaults.push_back(fmt::format("{} cannot hand keys to {} ({}).", move.source->name(),
                                                      move.target->name(), answer->front().text));
        }
    }
}

} // namespace slotscope
