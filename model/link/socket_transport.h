#pragma once

#include "link/clock.h"
#include "link/transport.h"

namespace slotscope {

/// RESP2 over TCP.
class SocketTransport : public Transport {
public:
    explicit SocketTransport(Clock& clock) : m_clock(clock) {}

    std::unique_ptr<Connection> open(const Address& address) override;

private:
    Clock& m_clock;
};

} // namespace slotscope
