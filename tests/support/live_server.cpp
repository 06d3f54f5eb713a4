#include "tests/support/live_server.h"

#include "cluster/info.h"
#include "tests/support/waiting.h"

#include <QDir>
#include <QRandomGenerator>
#include <QStandardPaths>
#include <QTcpServer>

#include <csignal>
#include <sys/prctl.h>

namespace slotscope {

QStringList ServerBuild::names() {
    return {"redis-6.2", "redis-7.0", "redis-8.8", "valkey-9.1"};
}

QString serversFolder() {
    return qEnvironmentVariable("SLOTSCOPE_SERVERS", QDir::homePath() + "/.cache/slotscope/servers");
}

ServerBuild ServerBuild::named(const QString& name) {
    const QString product = name.section('-', 0, 0);
    QStringList folders;
    if (name != "redis-7.0") {
        const QDir servers(serversFolder());
        const QStringList found = servers.entryList({product + "-server-" + name.section('-', 1) + ".*"});
        if (found.isEmpty()) {
            return {name};
        }
        folders << servers.filePath(found.last() + "/bin");
    }
    return {name, QStandardPaths::findExecutable(product + "-server", folders),
            QStandardPaths::findExecutable(product + "-cli", folders)};
}

void addServerRows() {
    QTest::addColumn<QString>("server");
    for (const QString& name : ServerBuild::names()) {
        QTest::newRow(qPrintable(name)) << name;
    }
}

int freePort() {
    // Both ports stay below the range that the kernel hands to outgoing connections.
    static int next = QRandomGenerator::global()->bounded(10000);
    for (int tries = 0; tries < 10000; ++tries) {
        const int port = 12000 + next++ % 10000;
        if (QTcpServer().listen(QHostAddress::LocalHost, port) &&
            QTcpServer().listen(QHostAddress::LocalHost, port + 10000)) {
            return port;
        }
    }
    throw std::runtime_error("No free port");
}

LiveServer::LiveServer(ServerBuild build, ServerOptions options)
    : m_build(std::move(build)), m_options(std::move(options)), m_address{m_options.host, freePort()},
      m_tlsPort(m_options.tlsArguments.isEmpty() ? 0 : freePort()), m_client(m_address, m_options.password) {
    start();
    m_id = call({"CLUSTER", "MYID"}).text;
}

LiveServer::~LiveServer() {
    kill();
}

void LiveServer::start() {
    const QString host = QString::fromStdString(m_address.host);
    QStringList arguments{"--port", QString::number(m_address.port), "--bind", host, "--logfile", "log"};
    if (m_options.clusterEnabled) {
        arguments << "--cluster-enabled"
                  << "yes";
    }
    if (host != ServerOptions().host.c_str()) {
        arguments << "--cluster-announce-ip" << host << "--protected-mode"
                  << "no";
    }
    if (const QString password = QString::fromStdString(m_options.password); !password.isEmpty()) {
        arguments << "--requirepass" << password << "--masterauth" << password;
    }
    if (m_tlsPort != 0) {
        arguments << "--tls-port" << QString::number(m_tlsPort) << m_options.tlsArguments;
    }
    m_process.setWorkingDirectory(m_directory.path());
    m_process.setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGKILL); });
    m_process.start(m_build.server, arguments + m_options.arguments);
    waitUntil("the server answers", [this] {
        if (m_process.state() == QProcess::NotRunning) {
            throw std::runtime_error("The server did not start: " + log() +
                                     m_process.readAllStandardError().toStdString());
        }
        return call({"PING"}).text == "PONG";
    });
}

void LiveServer::kill() {
    m_process.kill();
    m_process.waitForFinished();
}

void LiveServer::freeze() {
    ::kill(static_cast<pid_t>(m_process.processId()), SIGSTOP);
}

void LiveServer::thaw() {
    ::kill(static_cast<pid_t>(m_process.processId()), SIGCONT);
}

std::string LiveServer::infoField(std::string_view name) {
    return std::string(Info(call({"INFO", "all"}).text).field(name));
}

std::string LiveServer::log() const {
    QFile file(m_directory.filePath("log"));
    return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : std::string();
}

} // namespace slotscope
