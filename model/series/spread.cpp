#include "series/spread.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace slotscope {
namespace {

double meanOf(const std::vector<Sample>& samples) {
    double sum = 0;
    int count = 0;
    for (const Sample& sample : samples) {
        if (!sample.gap()) {
            sum += sample.high;
            ++count;
        }
    }
    return count == 0 ? 0 : sum / count;
}

} // namespace

Spread spreadOf(const Timeline& timeline, const std::vector<SeriesKey>& keys, TimePoint since, int outliers) {
    if (keys.empty()) {
        return {};
    }
    std::vector<std::vector<Sample>> all;
    std::vector<double> means;
    means.reserve(keys.size());
    for (const SeriesKey& key : keys) {
        means.push_back(meanOf(all.emplace_back(timeline.series(key, since))));
    }
    std::vector<int> order(keys.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int index) { return means[index]; });
    const double median = means[order[order.size() / 2]];
    std::ranges::stable_sort(order, {}, [&](int index) { return -std::abs(means[index] - median); });

    const auto rest = order.begin() + std::min<std::ptrdiff_t>(outliers, std::ssize(order));
    Spread spread{{order.begin(), rest}, rest == order.end() ? std::vector<Sample>() : all[*rest]};
    std::ranges::sort(spread.outliers);
    for (const int index : std::ranges::subrange(rest, order.end())) {
        for (std::size_t at = 0; at < spread.band.size(); ++at) {
            spread.band[at].low = std::fmin(spread.band[at].low, all[index][at].low);
            spread.band[at].high = std::fmax(spread.band[at].high, all[index][at].high);
        }
    }
    return spread;
}

} // namespace slotscope
