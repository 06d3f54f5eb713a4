#include "operate/examine.h"

#include "monitor/measure.h"
#include "operate/election_wait.h"
#include "plan/standing.h"

namespace slotscope {
namespace {

Result<Newcomer> examineNewcomer(Courier& courier, const NodeRef& node) {
    auto replies = withoutErrors(courier.ask({node, {{"INFO"}}}), node, "INFO");
    if (!replies) {
        return passOn(replies);
    }
    const auto info = std::make_shared<Info>(std::move(replies->front().text));
    if (info->number("cluster_enabled") != 1) {
        return refuse("{} does not have cluster mode enabled.", node.name());
    }
    return courier.ask({node, {{"CLUSTER", "NODES"}}})
        .and_then([&](const Replies& listed) { return readView(listed.front(), node.address); })
        .map([&](NodesView view) {
            return Newcomer{{view.self, node.address}, info, std::move(view)};
        });
}

} // namespace

Result<std::vector<Newcomer>> examineNewcomers(Courier& courier, const std::vector<Address>& addresses) {
    std::vector<Newcomer> newcomers;
    for (const Address& address : addresses) {
        auto newcomer = examineNewcomer(courier, {.address = address});
        if (!newcomer) {
            return passOn(newcomer);
        }
        newcomers.push_back(std::move(*newcomer));
    }
    return newcomers;
}

void examineNewNodes(Courier& courier, const Plan& plan, const ClusterState& state, Evidence& evidence) {
    // Unknown where CONFIG is blocked.
    const auto hasMasterauth = [&](const NodeRef& node) -> std::optional<bool> {
        const auto replies = courier.ask({node, {{"CONFIG", "GET", "masterauth"}}});
        return replies && replies->front().isArray() ? std::optional(!replies->front()[1].text.empty())
                                                     : std::nullopt;
    };
    const auto member =
        std::ranges::find_if(state.nodes(), [&](const Node& node) { return state.statusOf(node.id).up(); });
    for (const JoinStep& step : plan.stepsOf<JoinStep>()) {
        if (isDone(step, *state.topology)) {
            continue;
        }
        const auto& newcomer =
            evidence.newcomers.emplace(step.node.id, examineNewcomer(courier, step.node)).first->second;
        if (newcomer && member != state.nodes().end() && !hasMasterauth(step.node).value_or(true) &&
            hasMasterauth(*member).value_or(false)) {
            evidence.withoutMasterauth.insert(step.node.id);
        }
    }
}

void examineCandidates(Courier& courier, const Plan& plan, const ClusterState& state, Evidence& evidence) {
    for (const FailoverStep& step : plan.stepsOf<FailoverStep>()) {
        if (const Duration wait = electionWait(courier, state, step); wait > Duration::zero()) {
            evidence.electionWaits[step.replica.id] = wait;
        }
        const Node* replica = state.topology->find(step.replica.id);
        const Node* primary = state.topology->find(step.primary.id);
        if (step.mode == FailoverStep::Mode::Planned || primary == nullptr ||
            !state.statusOf(step.replica.id).up()) {
            continue;
        }
        if (const auto counts = countKeys(courier, state, *replica, primary->slots)) {
            std::int64_t& total = evidence.keysInShard[replica->id];
            for (const auto& [slot, keys] : *counts) {
                total += keys;
            }
        }
    }
}

} // namespace slotscope
