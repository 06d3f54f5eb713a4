#pragma once

#include <string>

namespace slotscope {

struct RecordingStatus {
    enum class State {
        Off, ///< not asked for, or nothing written yet
        On,
        Elsewhere, ///< another program records this cluster; this one takes over when that ends
        Stopped,   ///< it is tried again with each moment
    };
    State state = State::Off;
    std::string reason; ///< a sentence, when it is elsewhere or has stopped

    bool operator==(const RecordingStatus&) const = default;
};

} // namespace slotscope
