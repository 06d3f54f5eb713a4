#include "tests/bench/subject.h"

#include "cluster/units.h"
#include "sim/layout.h"
#include "sim/served_cluster.h"

namespace slotscope {

std::string Shape::name() const {
    return fmt::format("{} nodes, {}", nodes, fragmented ? "fragmented" : "tidy");
}

Scenario Shape::scenario() const {
    Scenario scenario = loadScenario(nodes <= 6 ? "feature-store" : "large").value();
    scenario.shards = nodes / 2;
    if (fragmented) {
        scenario.members = membersOf(scenario);
        for (int shard = 0; shard < scenario.shards; ++shard) {
            SlotSet& slots = scenario.members[shard].node.slots = {};
            for (Slot slot = shard; slot < kSlotCount; slot += scenario.shards) {
                slots.add(slot);
            }
        }
    }
    return scenario;
}

std::vector<Shape> allShapes() {
    return {{6}, {6, true}, {100}, {100, true}, {1000}, {1000, true}};
}

Subject::Subject(Shape shape) {
    if (shape.nodes <= 100) {
        m_real = std::make_unique<LiveCluster>(ServerBuild::debian(),
                                               ClusterOptions{.primaries = shape.nodes / 2,
                                                              .server = {.arguments = {"--save", ""}},
                                                              .fragmented = shape.fragmented});
        m_real->fill(1'000'000);
        m_real->waitUntilSettled();
        m_target = m_real->target();
        return;
    }
    // Below the ports that tests and the kernel hand out.
    constexpr int firstPort = 8000;
    auto served = ServedCluster::start(shape.scenario(), firstPort);
    if (!served) {
        throw std::runtime_error(served.error().message);
    }
    m_served = std::move(*served);
    m_target = fmt::format("127.0.0.1:{}", firstPort);
}

Subject::~Subject() = default;

} // namespace slotscope
