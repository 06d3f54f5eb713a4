#pragma once

#include "tests/support/live_cluster.h"

#include <QTcpServer>

namespace slotscope {

/// Puts a cluster 20 ms away from its tools: each node announces a relay that delays both directions.
/// The nodes' own connections to each other pass at once, as they would inside a data centre.
class SlowLink {
public:
    explicit SlowLink(LiveCluster& cluster);

    std::string target() const { return fmt::format("127.0.0.1:{}", m_relays.front()->serverPort()); }

private:
    std::vector<std::unique_ptr<QTcpServer>> m_relays;
};

} // namespace slotscope
