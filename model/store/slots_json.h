#pragma once

#include "series/slot_frame.h"
#include "store/document.h"

namespace slotscope {

/// Plain numbers are for other programs to read; packed ones are smaller and quicker.
enum class SlotValues { Plain, Packed };

/// Adds its fields to a state's.
void addSlotData(QJsonObject& state, const SlotData& data, SlotValues form);
SlotData readSlotData(const Field& state);

QJsonArray slotFramesJson(const std::vector<SlotFrame>& frames);
std::vector<SlotFrame> readSlotFrames(const Field& field);

/// One entry a slot, null where unknown; or null if the metric is unavailable.
QJsonValue slotValuesJson(const SlotMetric& metric);
std::string_view unitName(SlotMetric::Unit unit);

} // namespace slotscope
