#include "cluster/units.h"
#include "tests/bench/bench.h"
#include "tests/support/cli_run.h"

namespace slotscope {
namespace {

double medianOf(int runs, const std::function<double()>& run) {
    std::vector<double> seconds(runs);
    std::ranges::generate(seconds, run);
    return median(seconds);
}

void lookAtSixNodes() {
    LiveCluster cluster(ServerBuild::debian());
    cluster.fill(1'000'000);
    cluster.waitUntilSettled();
    const Scratch scratch;
    const auto show = [](const std::string& what, double seconds) {
        report(what, formatDuration(fromSeconds(seconds)));
    };
    show("redis-cli --cluster check", medianOf(9, [&] {
             return timeProgram(cluster.build().cli, {"--cluster", "check", cluster.target()});
         }));
    show("status", medianOf(9, [&] { return timeCli({"status", cluster.target()}); }));
    show("slots, sizing a million keys", timeCli({"slots", cluster.target()}));
    for (const std::string& target : {cluster.target(), std::string("demo")}) {
        show(target == "demo" ? "the app to a screenshot of the demo" : "the app to a screenshot",
             medianOf(3, [&] {
                 return timeProgram(SLOTSCOPE_BIN_DIR "/slotscope",
                                    {target, "--screenshot", scratch.path("shot.png")});
             }));
    }
}

} // namespace

Benchmarks monitorBenchmarks() {
    return {{"monitor six nodes", lookAtSixNodes}};
}

} // namespace slotscope
