#pragma once

#include "link/dial_step.h"
#include "link/io_loop.h"
#include "link/link_options.h"
#include "link/transport.h"

namespace slotscope {

/// RESP2 over TCP, with TLS, an SSH tunnel and an address map where they are asked for.
class SocketTransport : public Transport {
public:
    /// Plain TCP, until prepare() says otherwise.
    explicit SocketTransport(Clock& clock);
    /// On the I/O loop.
    ~SocketTransport() override;

    /// Blocking, and not from the loop: reads the certificates and opens the tunnel.
    Result<> prepare(IoLoop& loop, const std::vector<Address>& seeds, const LinkOptions& options);

    std::unique_ptr<Connection> open(const Address& address) override;
    void noteHostname(const Address& address, const std::string& hostname) override;
    /// Where the last connection to `address` failed.
    DialStep failedStep(const Address& address) const;

private:
    struct Ways;

    Clock& m_clock;
    std::unique_ptr<Ways> m_ways;
};

} // namespace slotscope
