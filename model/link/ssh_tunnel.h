#pragma once

#include "link/clock.h"
#include "link/link_options.h"

#include <QPointer>
#include <QProcess>

namespace slotscope {

/// What tells ssh where to go. Whatever could be read as an option, or by a shell, is refused.
Result<QStringList> sshTargetArguments(const SshOptions& options);

/// The user's own ssh, as a SOCKS proxy on loopback. It lives on the I/O thread, and ends with it.
class SshTunnel {
public:
    /// Gets the proxy's port, or a clause with what ssh said.
    using Handler = std::function<void(Result<int>)>;

    SshTunnel(Clock& clock, QStringList target, Duration timeout);
    ~SshTunnel();

    /// Starts ssh unless it runs. `handler` may run at once, and never after `context` has gone.
    void whenUp(const QObject* context, Handler handler);
    bool up() const { return m_up; }
    /// Why the SSH host could not connect onward, if it has said so since `time`.
    std::string refusalSince(TimePoint time);

private:
    void start();
    void readErrors();
    void stop();
    void end(const std::string& fallback);
    void tell(const Result<int>& result);

    Clock& m_clock;
    QStringList m_target;
    Duration m_timeout;
    QProcess m_process;
    int m_port = 0;
    bool m_up = false;
    std::vector<std::pair<QPointer<const QObject>, Handler>> m_waiting;
    Timer m_deadline;

    QStringList m_lastLines;
    std::string m_refusal;
    TimePoint m_refusalTime;
    Error m_failure;
    Duration m_pause{}; ///< grows with each failed start, since a bastion bans those who keep failing
    TimePoint m_nextStart;
};

} // namespace slotscope
