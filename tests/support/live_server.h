#pragma once

#include "tests/support/client.h"

#include <QProcess>
#include <QTemporaryDir>

namespace slotscope {

/// Where `./dev test` puts the programs that it does not install.
QString serversFolder();

/// One of the server programs that live tests run on.
struct ServerBuild {
    QString name;   ///< "redis-6.2", "redis-7.0" (Debian's), "redis-8.8" or "valkey-9.1"
    QString server; ///< empty if it is not installed
    QString cli;

    static ServerBuild named(const QString& name);
    static ServerBuild debian() { return named("redis-7.0"); }
    static QStringList names();
};

/// Makes a test's data: one row for each server. FETCH_SERVER then gives the row's `build`.
void addServerRows();

#define FETCH_SERVER()                                                                                       \
    const ServerBuild build = ServerBuild::named(QTest::currentDataTag());                                   \
    if (build.server.isEmpty()) {                                                                            \
        QSKIP("This server is not installed: it needs micromamba");                                          \
    }

struct ServerOptions {
    std::string host = "127.0.0.1";
    std::string password;
    QStringList arguments; ///< as on redis-server's command line
    bool clusterEnabled = true;
    QStringList tlsArguments; ///< with these it has a TLS port too; the tests' witness keeps to the plain one
};

/// A real server on a free loopback port, with default settings. It dies with this object, or with the test.
class LiveServer {
public:
    explicit LiveServer(ServerBuild build, ServerOptions options = {});
    ~LiveServer();

    const Address& address() const { return m_address; }
    Address tlsAddress() const { return {m_address.host, m_tlsPort}; }
    /// The port that CLUSTER MEET takes.
    int clusterPort() const {
        return m_options.tlsArguments.contains("--tls-cluster") ? m_tlsPort : m_address.port;
    }
    const NodeId& id() const { return m_id; }
    NodeRef ref() const { return {m_id, m_address}; }
    Client& client() { return m_client; }
    Reply call(const Command& command) { return m_client.call(command); }
    std::string infoField(std::string_view name);
    std::string log() const;

    /// Starts it again after kill(), with its id and port.
    void start();
    void kill();
    bool running() const { return m_process.state() == QProcess::Running; }
    /// SIGSTOP and SIGCONT.
    void freeze();
    void thaw();

private:
    ServerBuild m_build;
    ServerOptions m_options;
    Address m_address;
    int m_tlsPort;
    NodeId m_id;
    QTemporaryDir m_directory;
    QProcess m_process;
    Client m_client;
};

/// A loopback port that is free, as is the cluster bus port 10,000 above it.
int freePort();

} // namespace slotscope
