#include "cluster/units.h"
#include "tests/bench/process_use.h"
#include "tests/bench/slow_link.h"
#include "tests/bench/subject.h"
#include "tests/support/waiting.h"

#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkReply>

#include <filesystem>

namespace slotscope {
namespace {

constexpr auto kApp = SLOTSCOPE_BIN_DIR "/slotscope";
constexpr auto kCli = SLOTSCOPE_BIN_DIR "/slotscope-cli";
// One whole pass over the slots.
constexpr Duration kWatched = 30s;

double shareOfACore(const QString& program, const QStringList& arguments) {
    const Running running(program, arguments);
    letRun(5s);
    return running.cpuDuring([] { letRun(kWatched); }) / toSeconds(kWatched);
}

/// The share of a core that a primary uses while `during` runs.
double serverShare(LiveServer& server, const std::function<void()>& during) {
    const auto read = [&] {
        return std::pair(std::stod(server.infoField("used_cpu_sys")) +
                             std::stod(server.infoField("used_cpu_user")),
                         std::stod(server.infoField("server_time_usec")) / 1e6);
    };
    const auto before = read();
    during();
    const auto after = read();
    return (after.first - before.first) / (after.second - before.second);
}

void compareStatus(const std::string& what, const LiveCluster& cluster, const std::string& target, int runs,
                   double goal) {
    std::vector<double> peer;
    const double own = medianOf(runs, [&] {
        peer.push_back(timeProgram(cluster.build().cli, {"--cluster", "check", target}));
        return timeCli({"status", target});
    });
    reportTime("redis-cli --cluster check" + what, median(peer));
    reportTime("status" + what, own);
    if (goal > 0) {
        reportAtLeast("status is faster" + what, median(peer) / own, goal);
    }
}

void watchSixNodes() {
    Subject subject({6});
    LiveCluster& cluster = *subject.real();
    compareStatus("", cluster, subject.target(), 9, 0);
    const double alone = serverShare(cluster[0], [] { letRun(10s); });
    double app = 0;
    const double watched = serverShare(
        cluster[0], [&] { app = shareOfACore(kApp, {QString::fromStdString(subject.target())}); });
    reportAtMost("the open app's share of a core", 100 * app, 3, "%");
    reportAtMost("what it adds to a primary's", 100 * (watched - alone), 0.5, "%");
}

/// The processor time for scraping every node once.
double exporterRound(LiveCluster& cluster) {
    const QString address = QString("127.0.0.1:%1").arg(freePort());
    const Running exporter(serversFolder() + "/prometheus-redis-exporter/usr/bin/prometheus-redis-exporter",
                           {"-web.listen-address", address, "-redis.addr", ""});
    QNetworkAccessManager network;
    network.setProxy(QNetworkProxy::NoProxy);
    const auto scrapes = [&](int node) {
        const std::unique_ptr<QNetworkReply> reply(
            network.get(QNetworkRequest(QUrl("http://" + address + "/scrape?target=" +
                                             QString::fromStdString(cluster[node].address().toString())))));
        waitUntil("the exporter answers", [&] { return reply->isFinished(); });
        return reply->isOpen() && reply->readAll().contains("redis_up 1");
    };
    waitUntil("the exporter listens", [&] { return scrapes(0); });
    return medianOf(5, [&] {
        return exporter.cpuDuring([&] {
            for (int node = 0; node < cluster.size(); ++node) {
                if (!scrapes(node)) {
                    throw std::runtime_error("The exporter failed to scrape a node.");
                }
            }
        });
    });
}

void watchAHundredNodes() {
    Subject subject({100});
    LiveCluster& cluster = *subject.real();
    const double peer = exporterRound(cluster);
    const double own = shareOfACore(kCli, {"watch", QString::fromStdString(subject.target())});
    reportTime("redis_exporter's processor time a round", peer);
    reportTime("watch's, with slot counts", own);
    reportAtLeast("watch is lighter", peer / own, 10);
    reportTime("the app's, with survey, history and drawing",
               shareOfACore(kApp, {QString::fromStdString(subject.target())}));
    compareStatus("", cluster, subject.target(), 9, 1);
    const SlowLink link(cluster);
    compareStatus(", 20 ms away", cluster, link.target(), 3, 20);
}

void watchAThousandNodes() {
    const Subject subject({1000});
    const Running app(
        "sh", {"-c", R"(ulimit -Sn 1024 && exec "$0" "$1")", kApp, QString::fromStdString(subject.target())});
    letRun(kWatched);
    const double share = app.cpuDuring([] { letRun(kWatched); }) / toSeconds(kWatched);
    const auto isSocket = [](const std::filesystem::directory_entry& file) { return file.is_socket(); };
    const auto sockets = std::ranges::count_if(
        std::filesystem::directory_iterator(fmt::format("/proc/{}/fd", app.id())), isSocket);
    reportAtLeast("the app's sockets, from a soft limit of 1,024 files", static_cast<double>(sockets), 1000,
                  "");
    report("its share of a core", formatPercent(share));
    reportAtMost("its resident memory after a minute", residentMegabytes(app.id()), 250, " MB");
}

} // namespace

Benchmarks monitorBenchmarks() {
    return {{"monitor 6 nodes", watchSixNodes},
            {"monitor 100 nodes", watchAHundredNodes},
            {"monitor 1000 nodes", watchAThousandNodes}};
}

} // namespace slotscope
