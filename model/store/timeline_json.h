#pragma once

#include "series/timeline.h"
#include "store/document.h"

namespace slotscope {

inline constexpr std::array<std::string_view, 7> kMetricNames{"ops",  "reads",      "writes", "memory",
                                                              "keys", "round_trip", "lag"};

QJsonObject timelineJson(const Timeline& timeline);
Timeline readTimeline(const Field& field);

QJsonArray columnsJson(const Columns& columns);
std::shared_ptr<const Columns> readColumns(const Field& field);
QJsonObject eventJson(const Event& event);
Event readEvent(const Field& field);

} // namespace slotscope
