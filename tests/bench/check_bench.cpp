#include "tests/bench/bench.h"
#include "tests/support/clinic.h"

namespace slotscope {
namespace {

void checkAMillionKeys() {
    LiveCluster cluster(ServerBuild::debian());
    cluster.fill(800'000);
    cluster.fill(200'000, 100, "{london}:");
    plantHash(cluster, "{alone}", 50);
    cluster.waitUntilSettled();
    onEveryNode(cluster, {"CONFIG", "SET", "save", ""});

    std::vector<double> peer;
    std::vector<double> own;
    for (int run = 0; run < 3; ++run) {
        peer.push_back(0);
        for (int primary = 0; primary < 3; ++primary) {
            peer.back() += timeProgram(cluster.build().cli,
                                       {"-p", std::to_string(cluster[primary].address().port), "--memkeys"});
        }
        own.push_back(timeCli({"check", cluster.target(), "--fail-on", "critical"}));
    }
    const std::string said = cli({"check", cluster.target()}).out;
    const bool named =
        said.find("{london}") != std::string::npos && said.find(": {alone}") != std::string::npos;
    report("redis-cli --memkeys on each primary in turn", formatDuration(fromSeconds(median(peer))));
    report("check", formatDuration(fromSeconds(median(own))));
    reportAtLeast("faster, naming the tag and the hash", named ? median(peer) / median(own) : 0, 2);
}

} // namespace

Benchmarks checkBenchmarks() {
    return {{"check a million keys", checkAMillionKeys}};
}

} // namespace slotscope
