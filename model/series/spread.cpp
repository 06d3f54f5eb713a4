#include "series/spread.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace slotscope {
namespace {

/// Frame by frame, which for hundreds of series is far quicker than series by series. `visit` gets each key's
/// column, or -1.
template <class Visitor>
void visitFrames(const Timeline& timeline, const std::vector<SeriesKey>& keys, TimePoint since,
                 Visitor visit) {
    const Columns* layout = nullptr;
    std::vector<int> columns(keys.size());
    for (const auto& frame : timeline.frames()) {
        if (frame->time < since) {
            continue;
        }
        if (frame->columns.get() != layout) {
            layout = frame->columns.get();
            std::ranges::transform(keys, columns.begin(), [&](const SeriesKey& key) {
                const auto found = layout->find(key);
                return found == layout->end() ? -1 : found->second;
            });
        }
        visit(*frame, columns);
    }
}

std::vector<double> meansOf(const Timeline& timeline, const std::vector<SeriesKey>& keys, TimePoint since) {
    std::vector<double> sums(keys.size());
    std::vector<int> counts(keys.size());
    visitFrames(timeline, keys, since, [&](const Frame& frame, const std::vector<int>& columns) {
        for (std::size_t index = 0; index < keys.size(); ++index) {
            if (const float value = columns[index] < 0 ? NAN : frame.highAt(columns[index]);
                !std::isnan(value)) {
                sums[index] += value;
                ++counts[index];
            }
        }
    });
    std::ranges::transform(sums, counts, sums.begin(),
                           [](double sum, int count) { return sum / std::max(count, 1); });
    return sums;
}

} // namespace

Spread spreadOf(const Timeline& timeline, const std::vector<SeriesKey>& keys, TimePoint since, int outliers) {
    if (keys.empty()) {
        return {};
    }
    const std::vector<double> means = meansOf(timeline, keys, since);
    std::vector<int> order(keys.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int index) { return means[index]; });
    const double median = means[order[order.size() / 2]];
    std::ranges::stable_sort(order, {}, [&](int index) { return -std::abs(means[index] - median); });

    const auto rest = order.begin() + std::min<std::ptrdiff_t>(outliers, std::ssize(order));
    Spread spread{{order.begin(), rest}};
    std::ranges::sort(spread.outliers);
    if (rest == order.end()) {
        return spread;
    }
    std::sort(rest, order.end());
    visitFrames(timeline, keys, since, [&](const Frame& frame, const std::vector<int>& columns) {
        float low = std::numeric_limits<float>::infinity();
        float high = -low;
        for (const int index : std::ranges::subrange(rest, order.end())) {
            // Each keeps its first argument if the second is a gap.
            if (const int column = columns[index]; column >= 0) {
                low = std::min(low, frame.low[column]);
                high = std::max(high, frame.highAt(column));
            }
        }
        spread.band.push_back(low <= high ? Sample{frame.time, low, high} : Sample{frame.time, NAN, NAN});
    });
    return spread;
}

} // namespace slotscope
