#pragma once

#include "series/timeline.h"
#include "store/document.h"

namespace slotscope {

QJsonObject timelineJson(const Timeline& timeline);
Timeline readTimeline(const Field& field);

} // namespace slotscope
