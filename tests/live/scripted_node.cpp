#include "tests/live/scripted_node.h"

#include "link/access.h"
#include "link/resp.h"

#include <QTcpSocket>
#include <QTimer>

#include <algorithm>
#include <map>

namespace slotscope {

ScriptedNode::ScriptedNode(Misreply misreply, int ghosts) : m_misreply(std::move(misreply)) {
    m_loop.run([this] {
        m_listener = std::make_unique<QTcpServer>();
        m_listener->listen(QHostAddress::LocalHost);
        m_address = {"127.0.0.1", m_listener->serverPort()};
        QObject::connect(m_listener.get(), &QTcpServer::pendingConnectionAvailable,
                         [this] { serve(m_listener->nextPendingConnection()); });
    });
    std::string nodes = fmt::format("{:040} {}@1 myself,master - 0 0 1 connected 0-16383\n", 0, target());
    for (int ghost = 1; ghost <= ghosts; ++ghost) {
        nodes += fmt::format("{:040} :0@0 slave,noaddr {:040} 0 0 1 disconnected\n", ghost, 0);
    }
    m_loop.run([&] { m_nodes = QByteArray::fromStdString(nodes); });
}

ScriptedNode::~ScriptedNode() {
    m_loop.run([this] { m_listener.reset(); });
}

QByteArray ScriptedNode::bulk(const QByteArray& text) {
    return "$" + QByteArray::number(text.size()) + "\r\n" + text + "\r\n";
}

void ScriptedNode::serve(QTcpSocket* socket) const {
    const auto reader = std::make_shared<RespReader>();
    QObject::connect(socket, &QTcpSocket::disconnected, socket, &QObject::deleteLater);
    QObject::connect(socket, &QTcpSocket::readyRead, socket, [this, socket, reader] {
        const Replies requests = reader->feed(socket->readAll().toStdString()).value();
        for (const Reply& request : requests) {
            Command command;
            std::ranges::transform(request.elements, std::back_inserter(command), &Reply::text);
            if (!answer(socket, command)) {
                QObject::disconnect(socket, &QTcpSocket::readyRead, nullptr, nullptr);
                return;
            }
        }
    });
}

bool ScriptedNode::answer(QTcpSocket* socket, const Command& command) const {
    using Then = Misreply::Then;
    if (const std::string name = commandName(command); name != m_misreply.command) {
        const std::map<std::string, QByteArray> honest{
            {"CLUSTER COUNTKEYSINSLOT", ":0\r\n"},
            {"CLUSTER MYID", bulk(QByteArray(40, '0'))},
            {"INFO", bulk("redis_version:7.0.15\r\nused_memory:1000\r\n# Keyspace\r\n")}};
        socket->write(name == "CLUSTER NODES" ? bulk(m_nodes)
                      : honest.contains(name) ? honest.at(name)
                                              : "-ERR unknown command\r\n");
        return true;
    }
    socket->write(m_misreply.bytes);
    const auto fill = [this, socket] {
        if (socket->bytesToWrite() < m_misreply.filler.size()) {
            socket->write(m_misreply.filler);
        }
    };
    if (m_misreply.then == Then::HangUp) {
        socket->disconnectFromHost();
    } else if (m_misreply.then == Then::Drip) {
        auto* timer = new QTimer(socket);
        timer->callOnTimeout(fill);
        timer->start(20);
    } else if (m_misreply.then == Then::Flood) {
        QObject::connect(socket, &QTcpSocket::bytesWritten, socket, fill);
        fill();
    }
    return m_misreply.then == Then::GoOn;
}

} // namespace slotscope
