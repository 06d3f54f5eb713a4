#include "app/session/round_feed.h"
#include "cluster/units.h"
#include "tests/bench/bench.h"

#include <QElapsedTimer>

namespace slotscope {
namespace {

void stopOneNode() {
    LiveCluster cluster(ServerBuild::debian());
    const auto session = Session::open(LiveTarget{{cluster[0].address()}}).value();
    RoundFeed feed(*session);
    StatePtr state = feed.next().state;
    // Just after a poll, which is the worst moment.
    cluster[0].freeze();
    QElapsedTimer stopped;
    stopped.start();
    Figure marked;
    Figure down;
    Duration longestStep{};
    for (int round = 0; round < 8; ++round) {
        const StatePtr before = std::exchange(state, feed.next().state);
        const double seconds = static_cast<double>(stopped.elapsed()) / 1000;
        const NodeStatus& status = state->statusOf(cluster[0].id());
        marked = !marked && !status.problem.empty() ? seconds : marked;
        down = !down && !status.up() ? seconds : down;
        for (int index = 1; index < cluster.size(); ++index) {
            const NodeId& id = cluster[index].id();
            const TimePoint last = before->statusOf(id).lastSeen.value();
            const TimePoint next = state->statusOf(id).lastSeen.value();
            longestStep = std::max(longestStep, (next > last ? next : state->time) - last);
        }
    }
    reportAtMost("the others' longest step", toSeconds(longestStep), 1.1, " s");
    reportAtMost("marked as not replying", marked.value(), 4, " s");
    report("marked as down", formatDuration(fromSeconds(down.value())));
    const std::string running = cluster[1].address().toString();
    reportAtMost("status", timeCli({"status", running}), 4, " s");
    reportAtMost("status, with it as the first seed", timeCli({"status", cluster.target() + "," + running}),
                 4, " s");
}

} // namespace

Benchmarks hangBenchmarks() {
    return {{"hang one node of six", stopOneNode}};
}

} // namespace slotscope
