#include "operate/election_wait.h"

#include "cluster/text.h"
#include "operate/client_list.h"

namespace slotscope {
namespace {

bool hasStood(const Result<Replies>& replies) {
    return replies && Info(replies->front().text).number("cluster_stats_messages_auth-req_sent") > 0;
}

} // namespace

Duration electionWait(Courier& courier, const ClusterState& state, const FailoverStep& step) {
    constexpr double defaultNodeTimeoutMs = 15'000;
    const Node* replica = state.topology->find(step.replica.id);
    const Node* primary = state.topology->find(step.primary.id);
    const Info* info = state.statusOf(step.replica.id).info();
    if (primary == nullptr || info == nullptr || step.mode == FailoverStep::Mode::Takeover ||
        info->version().atLeast(Product::Valkey, 8, 1)) {
        return {};
    }
    std::vector<Request> requests{{*replica,
                                   {{"CLUSTER", "INFO"},
                                    {"CONFIG", "GET", "cluster-node-timeout"},
                                    {"CLIENT", "LIST", "TYPE", "master"}}}};
    // With one replica, a primary can only have been voted out and back in by that replica's own election.
    if (state.statusOf(primary->id).up() && state.topology->replicasOf(*primary).size() > 1) {
        requests.push_back({*primary, {{"CLUSTER", "INFO"}}});
    }
    const auto replies = courier.askAll(std::move(requests));
    if (!replies.front()) {
        return {};
    }
    const Replies& own = *replies.front();
    const double timeout = parseNumber<double>(own[1][1].text).value_or(defaultNodeTimeoutMs) / 1000;
    // No server says when it last voted, but the replication link was made after that.
    const Figure linkAge = parseNumber<double>(clientField(trimmed(own[2].text), "age"));
    const double embargo = hasStood(replies.front())                        ? 2 * std::max(2 * timeout, 2.0)
                           : replies.size() > 1 && hasStood(replies.back()) ? 2 * timeout
                                                                            : 0;
    // Ages are in whole seconds, and may be a second too high.
    return linkAge && embargo > 0 ? fromSeconds(std::max(0.0, embargo + 1 - *linkAge)) : Duration::zero();
}

} // namespace slotscope
