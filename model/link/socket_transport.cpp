#include "link/socket_transport.h"

#include "cluster/text.h"
#include "cluster/units.h"
#include "link/resp.h"

#include <QNetworkProxy>
#include <QPointer>
#include <QTcpSocket>

#include <deque>

namespace slotscope {
namespace {

class SocketConnection : public QObject, public Connection {
public:
    SocketConnection(Clock& clock, const Address& address) : m_clock(clock), m_socket(new QTcpSocket) {
        m_socket->setProxy(QNetworkProxy::NoProxy);
        connect(m_socket, &QTcpSocket::connected, this,
                [this] { m_socket->setSocketOption(QAbstractSocket::LowDelayOption, 1); });
        connect(m_socket, &QTcpSocket::readyRead, this, [this] { read(); });
        connect(m_socket, &QTcpSocket::errorOccurred, this, [this](QAbstractSocket::SocketError error) {
            close(error == QAbstractSocket::RemoteHostClosedError
                      ? "the server closed the connection"
                      : lowerCase(m_socket->errorString().toStdString()));
        });
        m_socket->connectToHost(QString::fromStdString(address.host), address.port);
    }

    ~SocketConnection() override {
        m_socket->disconnect(this);
        m_socket->abort();
        m_socket->deleteLater(); // this may run inside one of its signals
    }

    void send(const Pipeline& commands, Duration timeout, ReplyHandler onReplies) override {
        m_waiting.push_back({commands.size(), std::move(onReplies), m_clock.after(timeout, [this, timeout] {
                                 const bool connected = m_socket->state() == QAbstractSocket::ConnectedState;
                                 close(fmt::format("no {} within {}", connected ? "reply" : "connection",
                                                   formatDuration(timeout)));
                             })});
        write(commands);
    }

    void stream(const Command& command, StreamLimits limits, std::function<void(const Reply&)> onReply,
                std::function<void(Result<>)> onEnd) override {
        m_stream = Stream{limits.bytes, std::move(onReply), std::move(onEnd),
                          m_clock.after(limits.duration, [this] { endStream(); })};
        write({command});
    }

private:
    struct Exchange {
        std::size_t expected = 0;
        ReplyHandler onReplies;
        Timer deadline;
        Replies replies;
    };

    struct Stream {
        std::size_t bytesLeft = 0;
        std::function<void(const Reply&)> onReply;
        std::function<void(Result<>)> onEnd;
        Timer deadline;
        bool complete = false;
    };

    void write(const Pipeline& commands) {
        if (m_failure || commands.empty()) {
            deliverSoon();
            return;
        }
        const std::string bytes = encodePipeline(commands);
        m_socket->write(bytes.data(), std::ssize(bytes));
        if (m_socket->state() == QAbstractSocket::ConnectedState) {
            m_socket->flush();
        }
    }

    void read() {
        const QByteArray bytes = m_socket->readAll();
        auto replies = m_reader.feed({bytes.constData(), static_cast<std::size_t>(bytes.size())});
        if (!replies) {
            close(replies.error().message);
            return;
        }
        auto exchange = m_waiting.begin();
        for (Reply& reply : *replies) {
            exchange = std::find_if(exchange, m_waiting.end(),
                                    [](const auto& e) { return e.replies.size() < e.expected; });
            if (exchange != m_waiting.end()) {
                exchange->replies.push_back(std::move(reply));
            } else if (m_stream) {
                m_stream->onReply(reply);
            } else {
                close(reply.isError() ? printable(reply.text) : "it sent a reply to no command");
                break;
            }
        }
        if (m_stream) {
            m_stream->bytesLeft -= std::min<std::size_t>(m_stream->bytesLeft, bytes.size());
            if (m_stream->bytesLeft == 0) {
                endStream();
            }
        }
        deliver();
    }

    void endStream() {
        m_stream->complete = !m_failure && m_socket->state() == QAbstractSocket::ConnectedState;
        close(m_stream->complete ? "the stream has ended" : "no connection in time");
    }

    void close(std::string cause) {
        if (!m_failure) {
            // A server that turns a client away says why before it hangs up.
            if (!m_waiting.empty() && m_waiting.front().replies.size() == 1 &&
                m_waiting.front().replies[0].isError()) {
                cause = printable(m_waiting.front().replies[0].text);
            }
            m_failure = Error{Error::Kind::Unreachable, std::move(cause)};
            m_socket->disconnect(this);
            m_socket->abort();
        }
        deliverSoon();
    }

    void deliverSoon() {
        m_delivery = m_clock.after({}, [this] { deliver(); });
    }

    void deliver() {
        const QPointer<QObject> alive(this);
        while (alive && !m_waiting.empty()) {
            const bool complete = m_waiting.front().replies.size() == m_waiting.front().expected;
            if (!complete && !m_failure) {
                return;
            }
            Exchange exchange = std::move(m_waiting.front());
            m_waiting.pop_front();
            exchange.onReplies(complete ? Result<Replies>(std::move(exchange.replies))
                                        : tl::unexpected(*m_failure));
        }
        if (alive && m_stream && m_failure) {
            const Stream ended = *std::exchange(m_stream, std::nullopt);
            ended.onEnd(ended.complete ? Result<>() : tl::unexpected(*m_failure));
        }
    }

    Clock& m_clock;
    QTcpSocket* m_socket;
    RespReader m_reader;
    std::deque<Exchange> m_waiting;
    std::optional<Stream> m_stream;
    std::optional<Error> m_failure;
    Timer m_delivery;
};

} // namespace

std::unique_ptr<Connection> SocketTransport::open(const Address& address) {
    return std::make_unique<SocketConnection>(m_clock, address);
}

} // namespace slotscope
