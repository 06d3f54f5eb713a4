#pragma once

#include "cluster/time.h"

#include <QDateTime>

namespace slotscope {

inline QDateTime localTime(TimePoint time) {
    return QDateTime::fromMSecsSinceEpoch(time.time_since_epoch() / 1ms);
}

/// "2 Jan 2027, 14:05:09 CET"
inline QString momentText(TimePoint time) {
    return localTime(time).toString("d MMM yyyy, HH:mm:ss t");
}

/// "2 Jan 14:05:09"
inline QString briefMomentText(TimePoint time) {
    return localTime(time).toString("d MMM HH:mm:ss");
}

} // namespace slotscope
