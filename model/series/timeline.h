#pragma once

#include "cluster/address.h"
#include "series/slot_frame.h"

#include <map>
#include <memory>
#include <vector>

namespace slotscope {

enum class Metric { Ops, Reads, Writes, Memory, Keys, RoundTrip, Lag };

/// Whose figure, and which. Clusters and shards have Ops to Keys; nodes have Ops, Memory, RoundTrip (seconds)
/// and Lag (bytes).
struct SeriesKey {
    std::string subject;
    Metric metric = Metric::Ops;

    static SeriesKey cluster(Metric metric) { return {"cluster", metric}; }
    static SeriesKey shard(int number, Metric metric) { return {fmt::format("shard-{}", number), metric}; }
    static SeriesKey node(const NodeId& id, Metric metric) { return {id, metric}; }
    auto operator<=>(const SeriesKey&) const = default;
};

/// The least and the greatest value up to `time` since the sample before. Both are NaN in a gap.
struct Sample {
    TimePoint time;
    double low = 0;
    double high = 0;

    bool gap() const;
};

struct Event {
    enum class Kind { Failover, Move, NodeDown, NodeUp, Restart, Joined, Left, Flush, Finding };
    TimePoint time;
    Kind kind = Kind::Move;
    std::string text;
    SlotSet slots;       ///< those that moved, or that the node owned
    Duration duration{}; ///< of a move that has ended, or of a flush
};

/// Where each series stands in a frame. Frames share one for as long as the cluster keeps its members.
using Columns = std::map<SeriesKey, int>;

/// Every series at one time.
struct Frame {
    TimePoint time;
    std::shared_ptr<const Columns> columns;
    std::vector<float> low;  ///< NaN in a gap
    std::vector<float> high; ///< empty until the frame is thinned: then `low` is the value

    float highAt(int column) const { return high.empty() ? low[column] : high[column]; }
};

/// A cluster's recent past. Frames are immutable and shared, so a copy is cheap and safe on another thread.
class Timeline {
public:
    /// Each poll is kept this long; after that, each bucket's minimum and maximum.
    static constexpr Duration kFineSpan = 5min;
    static constexpr Duration kBucket = 10s;
    static constexpr Duration kSlotBucket = 1min;
    static constexpr Duration kSpan = 1h;
    static constexpr std::size_t kMaxEvents = 500;

    using Frames = std::vector<std::shared_ptr<const Frame>>;

    Timeline() = default;
    Timeline(Frames frames, std::vector<Event> events, std::vector<SlotFrame> slotFrames = {});

    void append(Frame frame);
    void append(Event event);
    void append(SlotFrame frame);

    /// Oldest first, from `since` on; a gap wherever the key has no value.
    std::vector<Sample> series(const SeriesKey& key, TimePoint since = {}) const;
    const Frames& frames() const { return m_frames; }
    const std::vector<Event>& events() const { return *m_events; }
    /// Oldest first: one every few seconds for the fine span, and one a minute before that.
    const std::vector<SlotFrame>& slotFrames() const { return *m_slotFrames; }

private:
    void thin();

    Frames m_frames;
    std::shared_ptr<const std::vector<SlotFrame>> m_slotFrames = std::make_shared<std::vector<SlotFrame>>();
    std::shared_ptr<const std::vector<Event>> m_events = std::make_shared<std::vector<Event>>();
};

} // namespace slotscope
