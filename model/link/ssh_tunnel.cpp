#include "link/ssh_tunnel.h"

#include "cluster/text.h"
#include "cluster/units.h"
#include "link/address_map.h"

#include <QRegularExpression>
#include <QTcpServer>
#include <spdlog/spdlog.h>

#ifdef Q_OS_LINUX
#include <csignal>
#include <sys/prctl.h>
#include <unistd.h>
#endif

namespace slotscope {
namespace {

// Beyond connecting: for jump hosts, and for a touch of a security key.
constexpr Duration kLoginPatience = 20s;
constexpr Duration kLongestPause = 60s;
constexpr auto kReadyWord = "slotscope-tunnel-up";

/// Options on the command line beat those in the user's config.
QStringList tunnelArguments(int port, Duration timeout) {
    QStringList arguments{"-N", "-T", "-a", "-x", "-D", QString("127.0.0.1:%1").arg(port)};
    const QStringList settings{
        "BatchMode=yes", "StrictHostKeyChecking=yes", "NoHostAuthenticationForLocalhost=no",
        // A shared or forked ssh would outlive the app.
        "ControlPath=none", "ForkAfterAuthentication=no",
        // The word is printed once the port is ssh's own, so no login goes to another listener.
        "ExitOnForwardFailure=yes", "ClearAllForwardings=no", "PermitLocalCommand=yes",
        QString("LocalCommand=echo %1").arg(kReadyWord), "LogLevel=INFO", "ServerAliveInterval=5",
        "ServerAliveCountMax=3",
        QString("ConnectTimeout=%1").arg(std::chrono::ceil<std::chrono::seconds>(timeout).count())};
    for (const QString& setting : settings) {
        arguments << "-o" << setting;
    }
    return arguments;
}

void tieToThisThread([[maybe_unused]] QProcess& process) {
#ifdef Q_OS_LINUX
    process.setChildProcessModifier([parent = getpid()] {
        // Out of the terminal's reach: after Ctrl-C a move still needs the tunnel, to close its slots.
        setsid();
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() != parent) {
            _exit(1);
        }
    });
#endif
}

} // namespace

Result<QStringList> sshTargetArguments(const SshOptions& options) {
    static const QRegularExpression form(
        QRegularExpression::anchoredPattern(R"((?:(\w[\w.@+-]*)@)?([\w\[][\w.:\]-]*))"));
    const auto match = form.match(QString::fromStdString(options.destination));
    const auto host = parseHostOrAddress(match.captured(2).toStdString());
    if (!host || host->host.starts_with('-')) {
        // Not quoted, as it may hold a password.
        return badInput("That is not an SSH destination: write [user@]host[:port], or a Host from your SSH "
                        "config.");
    }
    QStringList arguments;
    if (!options.configFile.empty()) {
        arguments << "-F" << QString::fromStdString(options.configFile);
    }
    if (!match.captured(1).isEmpty()) {
        arguments << "-l" << match.captured(1);
    }
    if (host->port != 0) {
        arguments << "-p" << QString::number(host->port);
    }
    return arguments << "--" << QString::fromStdString(host->host);
}

SshTunnel::SshTunnel(Clock& clock, QStringList target, Duration timeout)
    : m_clock(clock), m_target(std::move(target)), m_timeout(timeout) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.remove("REDISCLI_AUTH");
    environment.remove("VALKEYCLI_AUTH");
    m_process.setProcessEnvironment(environment);
    m_process.setStandardInputFile(QProcess::nullDevice());
    m_process.setReadChannel(QProcess::StandardError);
    tieToThisThread(m_process);
    QObject::connect(&m_process, &QProcess::readyReadStandardError, [this] { readErrors(); });
    QObject::connect(&m_process, &QProcess::readyReadStandardOutput, [this] {
        if (m_process.readAllStandardOutput().contains(kReadyWord)) {
            m_up = true;
            m_deadline = {};
            m_pause = {};
            m_lastLines.clear();
            tell(m_port);
        }
    });
    QObject::connect(&m_process, &QProcess::finished, [this] { end("ssh has ended"); });
    QObject::connect(&m_process, &QProcess::errorOccurred, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart) {
            end("the ssh program cannot be run; install OpenSSH's client");
        }
    });
}

SshTunnel::~SshTunnel() {
    stop();
}

void SshTunnel::whenUp(const QObject* context, Handler handler) {
    const bool running = m_process.state() != QProcess::NotRunning;
    if (m_up) {
        handler(m_port);
    } else if (!running && m_clock.now() < m_nextStart) {
        handler(tl::unexpected(m_failure));
    } else {
        m_waiting.emplace_back(context, std::move(handler));
        if (!running) {
            start();
        }
    }
}

void SshTunnel::start() {
    QTcpServer finder;
    finder.listen(QHostAddress::LocalHost);
    m_port = finder.serverPort();
    finder.close();
    m_lastLines.clear();
    m_pause = std::clamp<Duration>(2 * m_pause, 1s, kLongestPause);
    m_nextStart = m_clock.now() + m_pause;
    m_deadline = m_clock.after(m_timeout + kLoginPatience, [this] {
        stop();
        m_lastLines.clear();
        end("ssh did not log in within " + formatDuration(m_timeout + kLoginPatience));
    });
    m_process.start("ssh", tunnelArguments(m_port, m_timeout) + m_target);
}

void SshTunnel::stop() {
    const QSignalBlocker quiet(m_process);
#ifdef Q_OS_LINUX
    // Its group holds any ProxyCommand too.
    if (const auto id = static_cast<pid_t>(m_process.processId()); id > 0) {
        ::kill(-id, SIGKILL);
    }
#endif
    m_process.kill();
    m_process.waitForFinished();
}

void SshTunnel::readErrors() {
    constexpr int mostLines = 3;
    constexpr int longestLine = 300;
    while (m_process.canReadLine()) {
        const QString line = QString::fromUtf8(m_process.readLine().trimmed().left(longestLine));
        if (const QString cause = line.section("open failed: ", 1); !cause.isEmpty()) {
            m_refusal = printable(lowerCase(cause.toStdString()));
            m_refusalTime = m_clock.now();
        } else if (!line.isEmpty()) {
            m_lastLines << line;
            m_lastLines = m_lastLines.last(std::min<qsizetype>(m_lastLines.size(), mostLines));
        }
    }
}

std::string SshTunnel::refusalSince(TimePoint time) {
    // It says why before it closes the socket, but the socket's event may be handled first.
    m_process.waitForReadyRead(0);
    return m_refusalTime >= time ? m_refusal : "";
}

void SshTunnel::end(const std::string& fallback) {
    readErrors();
    m_up = false;
    m_deadline = {};
    std::string said = printable(m_lastLines.join(' ').toStdString());
    if (said.ends_with("Host key verification failed.")) {
        said += " Connect once with ssh itself, to check the host's key";
    } else if (said.ends_with('.')) {
        said.pop_back();
    }
    m_failure = {Error::Kind::Unreachable, said.empty() ? fallback : said};
    spdlog::warn("The SSH tunnel is down: {}", m_failure.message);
    tell(tl::unexpected(m_failure));
}

void SshTunnel::tell(const Result<int>& result) {
    for (const auto& [context, handler] : std::exchange(m_waiting, {})) {
        if (context) {
            handler(result);
        }
    }
}

} // namespace slotscope
