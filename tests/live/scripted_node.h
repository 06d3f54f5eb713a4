#pragma once

#include "cluster/address.h"
#include "link/reply.h"
#include "link/thread_loop.h"

#include <QTcpServer>

#include <memory>
#include <string>

namespace slotscope {

/// What a scripted node sends in place of its honest reply to one command.
struct Misreply {
    enum class Then { GoOn, HangUp, FallSilent, Drip, Flood };
    std::string command; ///< as commandName() gives it
    QByteArray bytes;
    Then then = Then::GoOn;
    QByteArray filler; ///< what it drips or floods, without end
};

/// A cluster of one primary with no keys, on a loopback port, that sends whatever bytes a test wants.
class ScriptedNode {
public:
    /// It lists `ghosts` more nodes, which have no address.
    explicit ScriptedNode(Misreply misreply, int ghosts = 0);
    ~ScriptedNode();

    std::string target() const { return m_address.toString(); }
    static QByteArray bulk(const QByteArray& text);

private:
    void serve(QTcpSocket* socket) const;
    /// False once the connection will take no more commands.
    bool answer(QTcpSocket* socket, const Command& command) const;

    Misreply m_misreply;
    Address m_address;
    QByteArray m_nodes;
    ThreadLoop m_loop;
    std::unique_ptr<QTcpServer> m_listener;
};

} // namespace slotscope
