#include "tests/live/reach.h"

#include "tests/support/steady_writer.h"
#include "tests/support/waiting.h"

#include <QDir>
#include <QJsonArray>
#include <QTcpSocket>

#include <csignal>
#include <sys/prctl.h>
#include <unistd.h>

namespace slotscope {
namespace {

void runTool(const Scratch& folder, const QString& line) {
    QStringList words = line.split(' ');
    QProcess tool;
    tool.setWorkingDirectory(QString::fromStdString(folder.path(".")));
    const QString program = words.takeFirst();
    tool.start(program, words);
    if (!tool.waitForFinished() || tool.exitCode() != 0) {
        throw std::runtime_error(line.toStdString() +
                                 " failed: " + tool.readAllStandardError().toStdString());
    }
}

void relay(QTcpSocket* near, const Address& node) {
    auto* far = new QTcpSocket(near);
    far->bind(QHostAddress(PortRelay::kSource));
    far->connectToHost(QString::fromStdString(node.host), static_cast<quint16>(node.port));
    for (const auto& [from, to] : {std::pair(near, far), std::pair(far, near)}) {
        QObject::connect(from, &QTcpSocket::readyRead, to, [in = from, out = to] {
            out->setSocketOption(QAbstractSocket::LowDelayOption, 1);
            out->write(in->readAll());
        });
        QObject::connect(from, &QTcpSocket::errorOccurred, near, &QObject::deleteLater);
    }
}

} // namespace

Words joined(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Certificates::Certificates() {
    m_folder.write("empty.cnf", "[req]\ndistinguished_name=name\n[name]\n");
    const auto make = [&](const QString& name, const QString& rest) {
        runTool(m_folder, QString("openssl req -x509 -config empty.cnf -nodes -days 2 -subj /CN=%1 -keyout "
                                  "%1.key -out %1.crt %2")
                              .arg(name, rest));
    };
    const QString curve = "-newkey ec -pkeyopt ec_paramgen_curve:P-256";
    const QString fromCa = " -CA ca.crt -CAkey ca.key";
    make("ca", curve + " -addext basicConstraints=critical,CA:true");
    make("other-ca", curve + " -addext basicConstraints=critical,CA:true");
    make("by-address", curve + fromCa + " -addext subjectAltName=IP:127.0.0.1,IP:::1");
    make("by-name", curve + fromCa + " -addext subjectAltName=DNS:localhost,DNS:node.test");
    make("client", "-newkey rsa:2048" + fromCa);
    make("stranger", curve + " -CA other-ca.crt -CAkey other-ca.key");
    runTool(m_folder, "openssl pkey -in client.key -aes128 -passout pass:phrase -out encrypted.key");
}

QStringList Certificates::serverArguments(const std::string& certificate, bool tlsCluster) const {
    const QString stem = QString::fromStdString(path(certificate.c_str()));
    QStringList arguments{"--tls-cert-file", stem + ".crt",        "--tls-key-file",
                          stem + ".key",     "--tls-ca-cert-file", QString::fromStdString(path("ca.crt"))};
    return tlsCluster ? arguments + QStringList{"--tls-cluster", "yes", "--tls-replication", "yes"}
                      : arguments;
}

Words Certificates::clientOptions() const {
    return {"--cacert", path("ca.crt"), "--cert", path("client.crt"), "--key", path("client.key")};
}

LiveSshd::LiveSshd(const QByteArray& settings) {
    runTool(m_folder, "ssh-keygen -q -t ed25519 -f host -N ");
    runTool(m_folder, "ssh-keygen -q -t ed25519 -f user -N ");
    const int port = freePort();
    const std::string folder = m_folder.path("");
    const auto text = [&](const char* pattern) {
        return QByteArray::fromStdString(fmt::format(fmt::runtime(pattern), port, folder));
    };
    m_folder.write("known_hosts", text("[127.0.0.1]:{0} ") + Scratch::read(m_folder.path("host.pub")));
    // The product must override the lax check and the sharing.
    m_folder.write("ssh_config",
                   text("HostName 127.0.0.1\nPort {0}\nIdentityFile {1}/user\nIdentitiesOnly yes\n"
                        "IdentityAgent none\nUserKnownHostsFile {1}/known_hosts\n"
                        "GlobalKnownHostsFile /dev/null\nHost inner\nProxyJump outer\n"
                        "Host bastion\nStrictHostKeyChecking no\n"
                        "ControlMaster auto\nControlPath {1}/shared\nControlPersist 30\n"));
    const std::string config = m_folder.write(
        "sshd_config", settings + text("\nListenAddress 127.0.0.1:{0}\nHostKey {1}/host\nPidFile none\n"
                                       "AuthorizedKeysFile {1}/user.pub\nStrictModes no\nUsePAM no\n"
                                       "AuthenticationMethods publickey\nMaxSessions 0\nLogLevel DEBUG1\n"));
    if (geteuid() == 0) {
        QDir().mkpath("/run/sshd"); // for privilege separation; only the system's service would make it
    }
    m_process.setStandardErrorFile(QString::fromStdString(m_folder.path("log")));
    m_process.setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGKILL); });
    m_process.start(serversFolder() + "/openssh-server/usr/sbin/sshd",
                    {"-D", "-e", "-f", QString::fromStdString(config)});
    waitUntil("sshd listens", [this] {
        const QByteArray log = Scratch::read(m_folder.path("log"));
        if (m_process.state() == QProcess::NotRunning) {
            throw std::runtime_error("sshd did not start: " + log.toStdString());
        }
        return log.contains("Server listening on");
    });
}

LiveSshd::~LiveSshd() {
    m_process.kill();
    m_process.waitForFinished();
}

qsizetype LiveSshd::forwardsTo(const Address& address) const {
    return Scratch::read(m_folder.path("log"))
        .count(QByteArray::fromStdString(fmt::format("target {} port {}", address.host, address.port)));
}

std::vector<qint64> sshChildrenOf(qint64 parent) {
    std::vector<qint64> children;
    for (const QString& id : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs)) {
        const QByteArrayList stat = Scratch::read("/proc/" + id.toStdString() + "/stat").split(' ');
        if (stat.size() > 3 && stat[1] == "(ssh)" && stat[2] != "Z" && stat[3].toLongLong() == parent) {
            children.push_back(id.toLongLong());
        }
    }
    return children;
}

PortRelay::PortRelay(LiveCluster& cluster) {
    for (int index = 0; index < cluster.size(); ++index) {
        // Redis 7.0 takes only 127.0.0.1 for loopback.
        cluster[index].call({"CONFIG", "SET", "protected-mode", "no"});
    }
    m_loop.run([&] {
        for (int index = 0; index < cluster.size(); ++index) {
            QTcpServer* listener = m_listeners.emplace_back(std::make_unique<QTcpServer>()).get();
            listener->listen(QHostAddress::LocalHost);
            const Address node = cluster[index].address();
            QObject::connect(listener, &QTcpServer::pendingConnectionAvailable,
                             [listener, node] { relay(listener->nextPendingConnection(), node); });
            m_rules.push_back(fmt::format("{}=127.0.0.1:{}", node.toString(), listener->serverPort()));
        }
    });
}

PortRelay::~PortRelay() {
    m_loop.run([this] { m_listeners.clear(); });
}

Words PortRelay::clientOptions() const {
    Words words;
    for (const std::string& rule : m_rules) {
        words.insert(words.end(), {"--map", rule});
    }
    return words;
}

void addDocumentedUsers(LiveServer& server, const ServerBuild& build, const std::string& password) {
    const QByteArray heading = build.name == "redis-8.8"    ? "# Redis 8.4 and later"
                               : build.name == "valkey-9.1" ? "# Valkey 9 and later"
                                                            : "# Every server";
    bool applies = false;
    for (QByteArray line : Scratch::read(SLOTSCOPE_FIXTURES_DIR "/../../docs/connecting.md").split('\n')) {
        if (line.startsWith('#')) {
            applies = line == heading || line == "# Every server";
        } else if (applies && line.startsWith("ACL SETUSER")) {
            Command command;
            std::ranges::transform(line.replace("PASSWORD", password.c_str()).split(' '),
                                   std::back_inserter(command), &QByteArray::toStdString);
            if (const Reply reply = server.call(command); reply.isError()) {
                throw std::runtime_error(reply.text);
            }
        }
    }
}

int reachableIn(const CliRun& status) {
    const QJsonArray nodes = status.json()["nodes"].toArray();
    return static_cast<int>(std::count_if(nodes.begin(), nodes.end(),
                                          [](const QJsonValue& node) { return node["reachable"].toBool(); }));
}

std::string monitorReshardAndFailOver(LiveCluster& cluster, const std::string& target, const Words& options) {
    constexpr int keys = 5000;
    cluster.fill(keys);
    const CliRun watched = cli(joined({"watch", target, "--count", "1", "--json"}, options));
    if (reachableIn(watched) != cluster.size() || watched.json()["keys"] != keys) {
        return "watch is wrong: " + watched.err + watched.out;
    }
    SteadyWriter writer(cluster);
    for (const Words& plan :
         {Words{"move", "--slots", "0-299", "--to", cluster[1].id()}, Words{"failover", cluster[5].id()}}) {
        if (const CliRun applied = planAndApply(target, plan, options); applied.status != 0) {
            return applied.failure();
        }
    }
    if (cluster.ownerOf(299).id() != cluster[1].id() || cluster.ownerOf(16383).id() != cluster[5].id()) {
        return "the slots have the wrong owners";
    }
    const std::string lost = writer.finish();
    return lost + (cluster.missingFromFill(keys) > 0 ? "keys are missing" : cluster.checkProblems());
}

} // namespace slotscope
