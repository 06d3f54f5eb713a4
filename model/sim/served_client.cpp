#include "sim/served_client.h"

#include "cluster/text.h"
#include "link/resp.h"

#include <QTcpSocket>

namespace slotscope::sim {
namespace {

constexpr std::size_t kMaxRequestBytes = std::size_t{16} << 20U;
constexpr qint64 kReadBytes = 64 << 10;
// A client that leaves this much unread is not read from either, and a monitor is dropped.
constexpr qint64 kPauseOutputBytes = 1 << 20;
constexpr qint64 kMaxMonitorOutputBytes = 32 << 20;
constexpr std::size_t kCommandsAtOnce = 512;
constexpr Duration kForever = 365 * 24h;

void appendReply(std::string& wire, const Reply& reply) {
    const auto out = std::back_inserter(wire);
    switch (reply.type) {
    case Reply::Type::Nil:
        wire += "$-1\r\n";
        break;
    case Reply::Type::Integer:
        fmt::format_to(out, ":{}\r\n", reply.integer);
        break;
    case Reply::Type::Bulk:
        fmt::format_to(out, "${}\r\n", reply.text.size());
        wire.append(reply.text).append("\r\n");
        break;
    case Reply::Type::Array:
        fmt::format_to(out, "*{}\r\n", reply.elements.size());
        for (const Reply& element : reply.elements) {
            appendReply(wire, element);
        }
        break;
    default:
        // An error can quote a client's bytes, which must not end the line.
        wire += reply.isError() ? '-' : '+';
        std::ranges::replace_copy_if(
            reply.text, out, [](char c) { return c == '\r' || c == '\n'; }, ' ');
        wire += "\r\n";
    }
}

class ServedClient : public QObject {
public:
    ServedClient(QTcpSocket& socket, std::unique_ptr<Connection> node)
        : QObject(&socket), m_socket(socket), m_node(std::move(node)) {
        socket.setReadBufferSize(kReadBytes);
        socket.setSocketOption(QAbstractSocket::LowDelayOption, 1);
        connect(&socket, &QTcpSocket::readyRead, this, &ServedClient::goOn);
        connect(&socket, &QTcpSocket::bytesWritten, this, &ServedClient::goOn);
        connect(&socket, &QTcpSocket::disconnected, &socket, &QObject::deleteLater);
    }

private:
    void goOn() {
        if (m_busy || m_socket.bytesToWrite() > kPauseOutputBytes) {
            return;
        }
        if (m_commands.empty() && m_violation.empty()) {
            read();
        }
        if (!m_commands.empty()) {
            runSome();
        } else if (!m_violation.empty()) {
            m_busy = true;
            write({Reply::error("ERR Protocol error: " + m_violation)});
            m_socket.disconnectFromHost();
        }
    }

    void read() {
        const QByteArray bytes = m_socket.readAll();
        m_unfinishedBytes += bytes.size();
        auto requests = m_reader.feed({bytes.constData(), static_cast<std::size_t>(bytes.size())});
        if (!requests || m_unfinishedBytes > kMaxRequestBytes) {
            m_violation = fmt::format("expected a RESP array of up to {} MiB", kMaxRequestBytes >> 20U);
            return;
        }
        for (Reply& request : *requests) {
            m_unfinishedBytes = 0;
            const auto isBulk = [](const Reply& word) { return word.type == Reply::Type::Bulk; };
            if (!request.isArray() || !std::ranges::all_of(request.elements, isBulk)) {
                m_violation = "expected an array of bulk strings";
                return;
            }
            if (!request.elements.empty()) {
                Command& command = m_commands.emplace_back();
                for (Reply& word : request.elements) {
                    command.push_back(std::move(word.text));
                }
            }
        }
    }

    void runSome() {
        const auto startsMonitor = [](const Command& command) {
            return command.size() == 1 && lowerCase(command.front()) == "monitor";
        };
        m_busy = true;
        if (startsMonitor(m_commands.front())) {
            monitor();
            return;
        }
        Pipeline batch;
        for (; !m_commands.empty() && batch.size() < kCommandsAtOnce && !startsMonitor(m_commands.front());
             m_commands.pop_front()) {
            batch.push_back(std::move(m_commands.front()));
        }
        m_node->send(batch, kForever, [this](const Result<Replies>& replies) {
            if (!replies) {
                m_socket.abort();
                return;
            }
            write(*replies);
            m_socket.flush();
            m_busy = false;
            goOn();
        });
    }

    void monitor() {
        m_node->stream(
            m_commands.front(), {kForever, SIZE_MAX},
            [this](const Reply& line) {
                write({line});
                if (m_socket.bytesToWrite() > kMaxMonitorOutputBytes) {
                    m_socket.abort();
                }
            },
            [this](const Result<>&) { m_socket.abort(); });
    }

    void write(const Replies& replies) {
        std::string wire;
        for (const Reply& reply : replies) {
            appendReply(wire, reply);
        }
        if (m_socket.state() == QAbstractSocket::ConnectedState) {
            m_socket.write(wire.data(), std::ssize(wire));
        }
    }

    QTcpSocket& m_socket;
    std::unique_ptr<Connection> m_node;
    RespReader m_reader;
    std::size_t m_unfinishedBytes = 0;
    std::deque<Command> m_commands;
    std::string m_violation; ///< told after the commands before it, and then the connection closes
    bool m_busy = false;
};

} // namespace

void serveClient(QTcpSocket& socket, std::unique_ptr<Connection> node) {
    new ServedClient(socket, std::move(node)); // the socket owns it
}

} // namespace slotscope::sim
