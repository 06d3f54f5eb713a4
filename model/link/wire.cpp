#include "link/wire.h"

#include "cluster/text.h"
#include "cluster/units.h"
#include "link/tls.h"

#include <QNetworkProxy>
#include <QSslSocket>

namespace slotscope {
namespace {

constexpr auto kServerClosed = "the server closed the connection";
constexpr auto kMayBeTls = "if its port speaks TLS, use --tls or rediss://";
constexpr char kTlsAlertRecord = 0x15;

std::string clientCertificateAdvice(const QSslConfiguration& tls) {
    return tls.localCertificate().isNull() ? "wants a client certificate; give one with --cert and --key"
                                           : "does not accept this client certificate";
}

} // namespace

Wire::Wire(Clock& clock, Approach approach, std::function<void(std::string_view)> onBytes,
           std::function<void(std::string)> onFailure)
    : m_clock(clock), m_approach(std::move(approach)), m_onBytes(std::move(onBytes)),
      m_onFailure(std::move(onFailure)),
      m_socket(m_approach.tls != nullptr ? new QSslSocket : new QTcpSocket), m_dialled(clock.now()) {
    m_socket->setProxy(QNetworkProxy::NoProxy);
    connect(m_socket, &QTcpSocket::hostFound, this, [this] { m_step = std::max(m_step, DialStep::Tcp); });
    connect(m_socket, &QTcpSocket::connected, this, [this] {
        m_socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
        m_step = DialStep::Tls;
        if (m_approach.tls == nullptr) {
            establish();
        }
    });
    connect(m_socket, &QTcpSocket::readyRead, this, [this] { read(); });
    connect(m_socket, &QTcpSocket::errorOccurred, this,
            [this](QAbstractSocket::SocketError error) { explain(error); });
}

Wire::~Wire() {
    close();
    m_socket->deleteLater(); // this may run inside one of its signals
}

void Wire::dial() {
    if (m_approach.tunnel == nullptr) {
        connectSocket();
        return;
    }
    m_approach.tunnel->whenUp(this, [this](const Result<int>& port) {
        if (!port) {
            fail(DialStep::Ssh, "the SSH tunnel is down: " + port.error().message);
        } else if (!m_closed) {
            m_socket->setProxy({QNetworkProxy::Socks5Proxy, "127.0.0.1", static_cast<quint16>(*port)});
            connectSocket();
        }
    });
}

void Wire::connectSocket() {
    m_step = m_approach.tunnel != nullptr ? DialStep::Tcp : DialStep::Name;
    const QString host = QString::fromStdString(m_approach.address.host);
    const auto port = static_cast<quint16>(m_approach.address.port);
    auto* secure = qobject_cast<QSslSocket*>(m_socket);
    if (secure == nullptr) {
        m_socket->connectToHost(host, port);
        return;
    }
    connect(secure, &QSslSocket::encrypted, this, [this] { establish(); });
    secure->setSslConfiguration(*m_approach.tls);
    secure->connectToHostEncrypted(host, port, QString::fromStdString(m_approach.certificateName));
}

void Wire::establish() {
    m_step = DialStep::Login;
    write(std::exchange(m_unsent, {}));
}

void Wire::write(const std::string& bytes) {
    if (!established()) {
        m_unsent += bytes;
    } else if (!m_closed && !bytes.empty()) {
        m_socket->write(bytes.data(), std::ssize(bytes));
        // Flushing TLS reads too, which would run handlers inside the call that set them.
        if (m_approach.tls == nullptr) {
            m_socket->flush();
        }
    }
}

void Wire::read() {
    const QByteArray bytes = m_socket->readAll();
    if (bytes.isEmpty()) {
        return;
    }
    if (!m_heard && bytes.front() == kTlsAlertRecord) {
        fail(DialStep::Tls, "its port speaks TLS; use --tls or rediss://");
        return;
    }
    m_heard = true;
    m_approach.record->answered = true;
    m_approach.record->failedAt = DialStep::Login;
    // A copy, as the call may destroy the wire.
    const auto onBytes = m_onBytes;
    onBytes({bytes.constData(), static_cast<std::size_t>(bytes.size())});
}

void Wire::explain(QAbstractSocket::SocketError error) {
    const std::string text = printable(lowerCase(m_socket->errorString().toStdString()));
    const auto says = [&](const char* words) { return text.find(words) != std::string::npos; };
    const auto* secure = qobject_cast<QSslSocket*>(m_socket);
    if (secure != nullptr && !established() && !secure->sslHandshakeErrors().isEmpty()) {
        fail(DialStep::Tls, explainCertificate(secure->sslHandshakeErrors(), m_approach.certificateName));
    } else if (error == QAbstractSocket::SslInvalidUserDataError) {
        fail(DialStep::Tls, "the client certificate and its key do not fit: " + text);
    } else if (secure != nullptr && says(" alert ") && (says("certificate") || says("unknown ca"))) {
        fail(DialStep::Tls, "the server " + clientCertificateAdvice(*m_approach.tls));
    } else if (says("wrong version number")) {
        fail(DialStep::Tls, "its port does not speak TLS");
    } else if (error == QAbstractSocket::RemoteHostClosedError && m_heard) {
        fail(m_step, kServerClosed);
    } else if (error == QAbstractSocket::RemoteHostClosedError ||
               error == QAbstractSocket::ProxyConnectionClosedError) {
        explainEarlyClose();
    } else {
        fail(m_step, text);
    }
}

void Wire::explainEarlyClose() {
    SshTunnel* tunnel = m_approach.tunnel;
    // ssh accepts every connection at once, and closes it if the far side cannot be reached.
    if (const std::string refusal = tunnel != nullptr ? tunnel->refusalSince(m_dialled) : "";
        !refusal.empty()) {
        fail(refusal.find("name") != std::string::npos ? DialStep::Name : DialStep::Tcp,
             "the SSH host could not connect to it: " + refusal);
    } else if (tunnel != nullptr && !tunnel->up()) {
        fail(DialStep::Ssh, "the SSH tunnel has closed");
    } else if (m_approach.record->answered) {
        fail(m_step, kServerClosed);
    } else if (m_approach.tls == nullptr) {
        fail(DialStep::Tls, fmt::format("{} without a reply; {}", kServerClosed, kMayBeTls));
    } else if (established()) {
        // A reset can overtake the alert that says so.
        fail(DialStep::Tls, fmt::format("{} after the handshake, so it probably {}", kServerClosed,
                                        clientCertificateAdvice(*m_approach.tls)));
    } else {
        fail(DialStep::Tls,
             fmt::format("{} during the handshake; perhaps its port does not speak TLS", kServerClosed));
    }
}

void Wire::giveUp(Duration waited) {
    const auto none = [&](const char* what) {
        return fmt::format("no {} within {}", what, formatDuration(waited));
    };
    if (m_step == DialStep::Ssh) {
        fail(m_step, none("SSH tunnel"));
    } else if (m_step == DialStep::Name) {
        fail(m_step, none("address for its name"));
    } else if (m_step == DialStep::Tcp) {
        fail(m_step, none("connection"));
    } else if (m_step == DialStep::Tls && !m_approach.record->answered) {
        fail(m_step, none("handshake") + "; it is hung, or its port does not speak TLS");
    } else {
        fail(m_step, none("reply"));
    }
}

void Wire::fail(DialStep step, const std::string& cause) {
    if (m_closed) {
        return;
    }
    close();
    m_approach.record->failedAt = step;
    m_onFailure(m_approach.mapped ? fmt::format("{} (mapped to {})", cause, m_approach.address.toString())
                                  : cause);
}

void Wire::close() {
    m_closed = true;
    m_socket->disconnect(this);
    // Aborting TLS inside one of its signals frees what the handshake still uses.
    if (m_approach.tls == nullptr) {
        m_socket->abort();
    } else {
        QMetaObject::invokeMethod(
            m_socket, [socket = m_socket] { socket->abort(); }, Qt::QueuedConnection);
    }
}

} // namespace slotscope
