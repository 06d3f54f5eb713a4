#pragma once

#include "link/loop_clock.h"
#include "sim/simulator.h"

class QTcpServer;

namespace slotscope {

/// A simulated cluster on real ports of 127.0.0.1, one a node. It runs in real time, on the Qt event loop of
/// the thread that made it.
class ServedCluster {
public:
    /// The members take the ports from `firstPort` up, and the spare nodes follow. It raises the process's
    /// soft limit on open files.
    static Result<std::unique_ptr<ServedCluster>> start(const Scenario& scenario, int firstPort,
                                                        std::uint64_t seed = 1);
    ~ServedCluster();

    Simulator& simulator() { return m_simulator; }

private:
    ServedCluster(Scenario scenario, std::uint64_t seed);
    Result<> listen(const Address& address);

    LoopClock m_clock;
    Simulator m_simulator;
    std::vector<std::unique_ptr<QTcpServer>> m_listeners; ///< each owns its clients
};

} // namespace slotscope
