#include "store/snapshot.h"
#include "tests/bench/subject.h"
#include "tests/support/cli_run.h"

namespace slotscope {
namespace {

void timeCommands(Shape shape) {
    const Subject subject(shape);
    const Scratch scratch;
    const std::string& target = subject.target();
    const std::string snapshot = scratch.path("snapshot.json");
    const std::string plan = scratch.path("plan.json");
    const auto time = [](const std::string& name, const std::vector<std::string>& words) {
        reportTime(name, timeCli(words));
    };
    const double peer = medianOf(3, [&] { return timeProgram("redis-cli", {"--cluster", "check", target}); });
    const double status = medianOf(3, [&] { return timeCli({"status", target}); });
    reportTime("redis-cli --cluster check", peer);
    reportTime("status", status);
    if (shape.nodes >= 100) {
        reportAtLeast("status is faster", peer / status, 1);
    }
    time("watch, to its first line", {"watch", target, "--count", "1"});
    time("hosts", {"hosts", target});
    time("slots", {"slots", target});
    time("check", {"check", target, "--fail-on", "critical"});
    time("snapshot", {"snapshot", target, "-o", snapshot});
    time("status of the snapshot", {"status", snapshot});
    time("diff of the snapshot and itself", {"diff", snapshot, snapshot});

    const StatePtr state = loadSnapshot(snapshot).value().state;
    const Shard& last = state->shards.back();
    time("plan rebalance", {"plan", "rebalance", target, "-o", plan});
    time("plan drain", {"plan", "drain", target, state->primaryOf(last).id, "-o", plan});
    time("plan failover", {"plan", "failover", target, state->nodes()[last.replicas.at(0)].id, "-o", plan});
    time("plan move, of one slot",
         {"plan", "move", target, "--slots", "0", "--to", state->primaryOf(last).id, "-o", plan});
    time("rehearse it", {"rehearse", target, plan});
    time("apply it", {"apply", target, plan, "--yes"});
}

} // namespace

Benchmarks commandBenchmarks() {
    Benchmarks all;
    for (const Shape shape : allShapes()) {
        all.emplace_back("commands " + shape.name(), [shape] { timeCommands(shape); });
    }
    return all;
}

} // namespace slotscope
