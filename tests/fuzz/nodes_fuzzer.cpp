// CLUSTER NODES, as a server sends it and as people paste it.
#include "cluster/nodes_view.h"
#include "store/document.h"
#include "store/snapshot.h"
#include "tests/fuzz/consumers.h"
#include "tests/fuzz/fuzzer.h"
#include "tests/fuzz/mutation.h"

namespace slotscope {
namespace {

void checkReply(const NodesView& view) {
    // Snapshots hold their nodes in this form, so it must read back.
    const auto again = parseNodes(formatNodes(view.nodes, view.self));
    mustHold(again && again->self == view.self && again->nodes.size() == view.nodes.size());
    for (std::size_t index = 0; index < view.nodes.size(); ++index) {
        const Node& was = view.nodes[index];
        const Node& is = again->nodes[index];
        mustHold(is.id == was.id && is.role == was.role && is.primaryId == was.primaryId &&
                 is.slots == was.slots && is.markers == was.markers && is.failed == was.failed &&
                 is.address.port == was.address.port && is.configEpoch == was.configEpoch);
    }

    const std::array views{&view, &*again};
    const Topology topology = Topology::merge(views);
    topology.differenceFrom(view);
    int owned = 0;
    for (const Shard& shard : groupShards(topology)) {
        owned += topology.nodes().at(shard.primary).slots.size();
    }
    mustHold(owned == topology.covered().size());
}

bool fuzzNodes(std::string_view input) {
    const auto reply = parseNodes(input);
    if (reply) {
        checkReply(*reply);
    }
    const auto pasted = readSnapshot(input, "The text");
    if (pasted) {
        showEverything(*pasted);
    }
    return reply || pasted;
}

std::vector<std::string> nodesSeeds() {
    std::vector<std::string> seeds;
    for (const auto& file : std::filesystem::directory_iterator(SLOTSCOPE_FIXTURES_DIR "/nodes")) {
        if (const std::string text = readText(file).value().toStdString(); readSnapshot(text, "")) {
            seeds.push_back(text);
        }
    }
    return seeds;
}

} // namespace

Fuzzer nodesFuzzer() {
    return {"nodes", fuzzNodes, nodesSeeds, mutateWords};
}

} // namespace slotscope
