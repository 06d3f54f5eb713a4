#include "tests/bench/slow_link.h"

#include "tests/support/waiting.h"

#include <QTcpSocket>
#include <QTimer>

namespace slotscope {
namespace {

void forward(QTcpSocket* from, QTcpSocket* to, const std::shared_ptr<std::optional<bool>>& delayed) {
    from->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    QObject::connect(from, &QTcpSocket::readyRead, to, [=] {
        const QByteArray bytes = from->readAll();
        // MIGRATE begins with SELECT, and a replica with PING.
        *delayed = delayed->value_or(!bytes.left(20).contains("SELECT") && !bytes.left(20).contains("PING"));
        const auto deliver = [=] {
            to->write(bytes);
            to->flush();
        };
        if (**delayed) {
            QTimer::singleShot(10ms, Qt::PreciseTimer, to, deliver);
        } else {
            deliver();
        }
    });
}

} // namespace

SlowLink::SlowLink(LiveCluster& cluster) {
    for (int index = 0; index < cluster.size(); ++index) {
        QTcpServer* relay = m_relays.emplace_back(std::make_unique<QTcpServer>()).get();
        relay->listen(QHostAddress::LocalHost);
        const int port = cluster[index].address().port;
        QObject::connect(relay, &QTcpServer::newConnection, relay, [relay, port] {
            QTcpSocket* client = relay->nextPendingConnection();
            auto* server = new QTcpSocket(client);
            server->connectToHost(QHostAddress::LocalHost, port);
            server->waitForConnected();
            const auto delayed = std::make_shared<std::optional<bool>>();
            forward(client, server, delayed);
            forward(server, client, delayed);
            QObject::connect(client, &QTcpSocket::disconnected, client, &QObject::deleteLater);
        });
        cluster[index].call({"CONFIG", "SET", "cluster-announce-bus-port", std::to_string(port + 10000),
                             "cluster-announce-port", std::to_string(relay->serverPort())});
    }
    for (int index = 0; index < cluster.size(); ++index) {
        waitUntil(
            "the relays are announced",
            [&] {
                const NodesView view = parseNodes(cluster[index].call({"CLUSTER", "NODES"}).text).value();
                return std::ranges::none_of(view.nodes, [&](const Node& node) {
                    return node.address == cluster.server(node.id).address();
                });
            },
            180s);
    }
    cluster.waitUntilSettled();
}

} // namespace slotscope
