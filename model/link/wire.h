#pragma once

#include "link/dial_step.h"
#include "link/ssh_tunnel.h"

#include <QSslConfiguration>
#include <QTcpSocket>

namespace slotscope {

/// What the connections to one address have shown so far.
struct DialRecord {
    bool answered = false; ///< then its port is of the right kind, and errors need not doubt that
    DialStep failedAt = DialStep::Tcp;
};

/// The way to one node. What it points to must outlive the wire.
struct Approach {
    Address address;
    bool mapped = false;
    SshTunnel* tunnel = nullptr;
    const QSslConfiguration* tls = nullptr;
    std::string certificateName;
    DialRecord* record = nullptr;
};

/// Bytes to and from a node, through the tunnel and TLS where they are asked for. It says why it failed.
class Wire : public QObject {
public:
    /// `onBytes` may destroy the wire. `onFailure` must not, and may run inside any call.
    Wire(Clock& clock, Approach approach, std::function<void(std::string_view)> onBytes,
         std::function<void(std::string)> onFailure);
    ~Wire() override;

    void dial();
    /// Bytes wait until the server has been verified.
    void write(const std::string& bytes);
    bool established() const { return m_step == DialStep::Login; }
    /// Fails with the step that has taken this long.
    void giveUp(Duration waited);
    void close();

private:
    void connectSocket();
    void establish();
    void read();
    void explain(QAbstractSocket::SocketError error);
    void explainEarlyClose();
    void fail(DialStep step, const std::string& cause);

    Clock& m_clock;
    Approach m_approach;
    std::function<void(std::string_view)> m_onBytes;
    std::function<void(std::string)> m_onFailure;
    QTcpSocket* m_socket;
    TimePoint m_dialled;
    DialStep m_step = DialStep::Ssh;
    bool m_heard = false;
    bool m_closed = false;
    std::string m_unsent;
};

} // namespace slotscope
