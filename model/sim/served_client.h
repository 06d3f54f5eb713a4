#pragma once

#include "link/transport.h"

class QTcpSocket;

namespace slotscope::sim {

/// Passes a client's commands to a simulated node and the replies back, until either end closes. The socket
/// is then deleted.
void serveClient(QTcpSocket& socket, std::unique_ptr<Connection> node);

} // namespace slotscope::sim
