#pragma once

#include "store/history/schema.h"
#include "store/times.h"

namespace slotscope::history {

/// Slot frames that are already unpacked, by their time and stored size. The next step of a scrub needs most
/// of the same ones.
using SlotFrameCache = std::map<std::pair<Millis, qint64>, SlotFrame>;

/// The series of `chunks` within `range`, thinned towards its start as a live timeline's are. Those from
/// another run than `run` get the shard numbers of `state`.
Timeline::Frames readFrames(const Database& database, std::span<const Chunk> chunks, TimeRange range,
                            const ClusterState& state, qint64 run);
/// `cache` then holds the ones that were read.
std::vector<SlotFrame> readSlotFrames(const Database& database, TimeRange range, SlotFrameCache& cache);
/// The latest `most`, oldest first.
std::vector<Event> readEvents(const Database& database, TimeRange range, int most);

} // namespace slotscope::history
