#include "sim/workload.h"

namespace slotscope::sim {
namespace {

// Added to a running total of seconds, this varies its rate by at most `depth`, over about `period`.
double sway(Noise noise, double seconds, double period, double depth) {
    return noise.smooth(seconds / period) * period * depth / 3;
}

} // namespace

Work Surge::demand(double seconds) const {
    if (every == 0) {
        return perSecond * (std::clamp(seconds, from, until) - from);
    }
    // The steepest slope of ease() is 1.5.
    const double rounds = std::floor((seconds - from) / every);
    const double length = until - from;
    return perSecond * (length / 1.5 * (rounds + Noise::ease((seconds - from - rounds * every) / length)));
}

Workload::Workload(Scenario::Traffic traffic, Noise noise, TimePoint now, Duration age)
    : m_traffic(std::move(traffic)), m_noise(noise), m_changedAt(now), m_ranBefore(age) {}

double Workload::seconds(TimePoint now) const {
    return toSeconds(m_ranBefore + (m_running ? now - m_changedAt : 0s));
}

void Workload::setRunning(bool running, TimePoint now) {
    m_ranBefore += m_running ? now - m_changedAt : 0s;
    m_changedAt = now;
    m_running = running;
}

// Each period has one batch of the same size, which starts at its own moment and goes at its own pace.
double Workload::burstSeconds(double seconds) const {
    const double period = toSeconds(m_traffic.burstEvery);
    const auto batch = static_cast<std::uint64_t>(seconds / period);
    const double start = static_cast<double>(batch) + 0.35 * m_noise[0].unit(batch);
    const double length = 0.17 + 0.13 * m_noise[1].unit(batch);
    return period * (static_cast<double>(batch) + Noise::ease((seconds / period - start) / length));
}

Work Workload::demand(double seconds, Noise node) const {
    const double steady = seconds + sway(m_noise[2], seconds, 900, 0.12) +
                          sway(m_noise[3], seconds, 83, 0.12) + sway(m_noise[4], seconds, 19, 0.04) +
                          sway(node[0], seconds, 47, 0.07) + sway(node[1], seconds, 7.3, 0.03) +
                          sway(node[2], seconds, 1.3, 0.03);
    const double bursty = m_traffic.burstWriteShare;
    Work work{steady * m_traffic.readsPerSecond,
              ((1 - bursty) * steady + bursty * burstSeconds(seconds)) * m_traffic.writesPerSecond};
    for (const Surge& surge : m_bursts) {
        work = work + surge.demand(seconds);
    }
    return work;
}

double Workload::newKeyShare() const {
    constexpr double inBurst = 0.4;
    return std::max(m_traffic.newKeyShare, !m_bursts.empty() && m_bursts.back().lasts() ? inBurst : 0);
}

void Workload::addPeak(const KeyCatalog::Population& keys, const Scenario::Peak& peak, TimePoint now) {
    const double from = seconds(now) + toSeconds(peak.at);
    m_hotSpots.push_back({keys,
                          {Work{m_traffic.readsPerSecond, m_traffic.writesPerSecond} * peak.trafficShare,
                           from, from + toSeconds(peak.lasts), toSeconds(peak.every)}});
}

void Workload::heat(Key key, double readsPerSecond, TimePoint now) {
    m_hotSpots.push_back(
        {{.slot = key.slot, .count = 1, .firstIndex = key.index}, {{.reads = readsPerSecond}, seconds(now)}});
}

void Workload::burst(double writesPerSecond, TimePoint now) {
    m_bursts.push_back({{.writes = writesPerSecond}, seconds(now)});
}

void Workload::calm(TimePoint now) {
    const auto end = [&](Surge& surge) { surge.until = surge.lasts() ? seconds(now) : surge.until; };
    std::ranges::for_each(m_bursts, end);
    std::ranges::for_each(m_hotSpots, end, &HotSpot::surge);
}

Cost Workload::cost(Work work) const {
    Cost cost;
    const auto add = [&](const std::vector<Scenario::Operation>& operations, double calls) {
        for (const Scenario::Operation& operation : operations) {
            cost.microseconds += calls * operation.share * operation.microseconds;
            cost.bytesIn += calls * operation.share * operation.requestBytes;
            cost.bytesOut += calls * operation.share * operation.replyBytes;
        }
    };
    add(m_traffic.reads, work.reads);
    add(m_traffic.writes, work.writes);
    return cost;
}

} // namespace slotscope::sim
