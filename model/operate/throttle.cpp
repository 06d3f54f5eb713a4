#include "operate/throttle.h"

#include "monitor/rates.h"

namespace slotscope {
namespace {

constexpr Duration kSampleInterval = 200ms;
constexpr Duration kProbeInterval = 1s;
constexpr Duration kProbeLength = 30ms;
// A server drops a replica whose buffer stays over 64 MiB, which would cost a full sync.
constexpr double kSlowBacklogBytes = 16 * kMiB;
constexpr double kPauseBacklogBytes = 40 * kMiB;

std::vector<std::shared_ptr<const Info>> readInfo(Courier& courier, const std::vector<NodeRef>& nodes,
                                                  const char* section) {
    std::vector<Request> requests;
    std::ranges::transform(nodes, std::back_inserter(requests), [&](const NodeRef& node) {
        return Request{node, {{"INFO", section}}};
    });
    std::vector<std::shared_ptr<const Info>> infos;
    for (auto& replies : courier.askAll(std::move(requests))) {
        infos.push_back(std::make_shared<Info>(replies ? std::move(replies->front().text) : ""));
    }
    return infos;
}

double mainThreadSeconds(const Info& info) {
    const std::string suffix = info.number("used_cpu_sys_main_thread") ? "_main_thread" : "";
    return info.number("used_cpu_sys" + suffix).value_or(0) +
           info.number("used_cpu_user" + suffix).value_or(0);
}

} // namespace

double spareTimeShare(Courier& courier, const std::vector<NodeRef>& nodes) {
    // With Slotscope silent for a moment, the CPU that a node uses is its clients'.
    constexpr double quietBelow = 0.25;
    constexpr double busyAbove = 0.4;
    constexpr double leastShare = 0.08;
    const TimePoint start = courier.now();
    const auto before = readInfo(courier, nodes, "cpu");
    courier.pause(kProbeLength);
    const double seconds = toSeconds(courier.now() - start);
    const auto after = readInfo(courier, nodes, "cpu");
    double busy = 0;
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        busy =
            std::max(busy, (mainThreadSeconds(*after[index]) - mainThreadSeconds(*before[index])) / seconds);
    }
    return std::clamp(1 - (busy - quietBelow) / (busyAbove - quietBelow), leastShare, 1.0);
}

void payForBytes(Run& run, double bytes, TimePoint since) {
    while (!run.controls.cancel) {
        const double limit = run.controls.maxBytesPerSecond;
        const Duration wait =
            limit > 0 ? since + fromSeconds(bytes / limit) - run.courier.now() : Duration::zero();
        if (wait <= Duration::zero()) {
            return;
        }
        run.courier.pause(std::min<Duration>(wait, 100ms));
    }
}

Throttle::Throttle(Run& run, const Route& route)
    : m_run(run), m_nodes{route.from, route.to}, m_guard(run, route.to),
      m_interval(std::max(kSampleInterval, 20 * route.roundTrip)),
      m_sampleDue(run.courier.now() + (route.knownQuiet ? m_interval : Duration::zero())),
      m_knownQuiet(route.knownQuiet) {}

Result<double> Throttle::sample() {
    const TimePoint now = m_run.courier.now();
    const auto infos = readInfo(m_run.courier, m_nodes, "all");
    const auto earlier = std::exchange(m_lastInfo, infos);
    const Duration elapsed = now - std::exchange(m_lastSample, now);
    double backlog = 0;
    bool clients = false;
    for (std::size_t index = 0; index < infos.size(); ++index) {
        // Since 7.0 the replicas' buffers are shared with the backlog, which is always there.
        const Info& info = *infos[index];
        backlog = std::max({backlog, info.number("mem_clients_slaves").value_or(0),
                            info.number("mem_total_replication_buffers").value_or(0) -
                                info.number("repl_backlog_size").value_or(0)});
        const auto rates = earlier.empty() ? std::nullopt : ratesBetween(*earlier[index], info, elapsed);
        clients = clients || (rates ? mayBeBusy(rates->ops) : !m_knownQuiet);
    }
    if (const auto safe = m_guard.check(*infos.back()); !safe) {
        return passOn(safe);
    }
    if (!clients) {
        m_share = 1;
    } else if (now - m_lastProbe >= kProbeInterval) {
        // One quiet moment of a busy node should not open the floodgates.
        const double measured = spareTimeShare(m_run.courier, m_nodes);
        m_share = std::min(measured, m_lastProbe == TimePoint() ? 1 : m_share * 2);
        m_lastProbe = now;
    }
    return backlog;
}

Result<> Throttle::restAfter(Duration work, double bytes) {
    payForBytes(m_run, bytes, m_run.courier.now() - work);
    const double share = m_backlog > kSlowBacklogBytes ? m_share / 4 : m_share;
    m_owed += fromSeconds(toSeconds(work) * (1 / share - 1));
    // A cancelled run hurries to close its slots.
    if (m_owed >= 1ms && !m_run.controls.cancel) {
        m_run.courier.pause(std::min<Duration>(std::exchange(m_owed, {}), 1s));
    }
    while (m_run.courier.now() >= m_sampleDue) {
        m_sampleDue = m_run.courier.now() + m_interval;
        const auto backlog = sample();
        if (!backlog) {
            return passOn(backlog);
        }
        m_backlog = *backlog;
        if (m_backlog > kPauseBacklogBytes && !m_run.controls.cancel) {
            m_run.report("Waiting for the replicas to catch up");
            m_run.courier.pause(m_interval);
        }
    }
    return {};
}

} // namespace slotscope
