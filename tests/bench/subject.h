#pragma once

#include "sim/scenario.h"
#include "tests/bench/bench.h"

namespace slotscope {

class ServedCluster;

/// One of the clusters that commands and views are timed on.
struct Shape {
    int nodes = 6;
    bool fragmented = false; ///< no two slots in a row have one owner

    std::string name() const;
    /// The demo of that size.
    Scenario scenario() const;
};

/// 6, 100 and 1,000 nodes, each tidy and fragmented.
std::vector<Shape> allShapes();

/// Real servers with a million keys, up to 100 nodes; beyond that the simulator, served from this thread.
class Subject {
public:
    explicit Subject(Shape shape);
    ~Subject();

    const std::string& target() const { return m_target; }
    /// Null for the simulator.
    LiveCluster* real() { return m_real.get(); }

private:
    std::unique_ptr<LiveCluster> m_real;
    std::unique_ptr<ServedCluster> m_served;
    std::string m_target;
};

} // namespace slotscope
