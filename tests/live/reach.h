#pragma once

#include "link/thread_loop.h"
#include "tests/support/cli_run.h"
#include "tests/support/live_cluster.h"

#include <QTcpServer>

namespace slotscope {

using Words = std::vector<std::string>;

Words joined(Words first, const Words& second);

/// Two authorities, and certificates from them, made with the openssl program.
class Certificates {
public:
    Certificates();

    /// NAME.crt or NAME.key, for ca, other-ca, by-address, by-name, client and stranger.
    std::string path(const char* name) const { return m_folder.path(name); }
    /// For a server that demands client certificates.
    QStringList serverArguments(const std::string& certificate = "by-address", bool tlsCluster = true) const;
    Words clientOptions() const;

private:
    Scratch m_folder;
};

/// A real sshd on a loopback port, with its own keys. Its client config knows it as `bastion`,
/// and as `inner` behind itself as a jump host.
class LiveSshd {
public:
    explicit LiveSshd(const QByteArray& settings = {});
    ~LiveSshd();

    Words clientOptions(const char* host = "bastion") const {
        return {"--ssh", host, "--ssh-config", m_folder.path("ssh_config")};
    }
    void forgetHostKey() const { m_folder.write("known_hosts", ""); }
    void forgetUserKey() const { m_folder.write("user.pub", ""); }
    /// The connections that it has been asked to forward to this address.
    qsizetype forwardsTo(const Address& address) const;

private:
    Scratch m_folder;
    QProcess m_process;
};

/// The ids of the ssh processes that `parent` has started.
std::vector<qint64> sshChildrenOf(qint64 parent);

/// Serves each node on another port, as Docker's published ports do. The nodes see it as kSource.
class PortRelay {
public:
    static constexpr auto kSource = "127.0.0.9";

    explicit PortRelay(LiveCluster& cluster);
    ~PortRelay();

    std::string target() const { return m_rules.front().substr(m_rules.front().find('=') + 1); }
    Words clientOptions() const;

private:
    ThreadLoop m_loop;
    std::vector<std::unique_ptr<QTcpServer>> m_listeners;
    Words m_rules;
};

/// Runs the ACL lines of docs/connecting.md that are for this server.
void addDocumentedUsers(LiveServer& server, const ServerBuild& build, const std::string& password);

/// Watches, moves slots and fails over, beside a writer. Empty if all worked and no key was lost.
std::string monitorReshardAndFailOver(LiveCluster& cluster, const std::string& target, const Words& options);

/// How many nodes a status lists as reachable.
int reachableIn(const CliRun& status);

} // namespace slotscope
