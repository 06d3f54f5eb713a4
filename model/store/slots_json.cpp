#include "store/slots_json.h"

#include "store/packed.h"

namespace slotscope {
namespace {

constexpr std::array<std::string_view, 3> kBasisNames{"measured", "estimated", "unavailable"};
constexpr std::array<std::string_view, 4> kUnitNames{"keys", "bytes", "bytes_per_sec", "commands_per_sec"};
constexpr std::array kLayerNames{"keys", "memory", "traffic"};
constexpr std::size_t kMostSlotFrames = 2000;

template <class Number>
std::vector<Number> readPackedSlots(const Field& field) {
    auto values = unpackNumbers<Number>(field.base64(), kSlotCount);
    field.require(values.has_value(), "does not hold one value a slot");
    return std::move(values).value_or(std::vector<Number>());
}

QJsonObject slotMetricJson(const SlotMetric& metric, SlotValues form) {
    QJsonObject json{{"basis", nameJson(kBasisNames, metric.basis())},
                     {"unit", toJson(unitName(metric.unit()))},
                     {"note", toJson(metric.note())}};
    if (form == SlotValues::Packed && metric.available()) {
        json["packed"] = QString(packNumbers(metric.values()).toBase64());
    } else {
        json["values"] = slotValuesJson(metric);
    }
    return json;
}

SlotMetric readSlotMetric(const Field& field) {
    const auto basis = field["basis"].choice<SlotMetric::Basis>(kBasisNames);
    if (basis == SlotMetric::Basis::Unavailable) {
        return SlotMetric::unavailable(field["note"].text());
    }
    return {basis, field["unit"].choice<SlotMetric::Unit>(kUnitNames),
            field["packed"].isNull() ? field["values"].numbers(kSlotCount)
                                     : readPackedSlots<double>(field["packed"]),
            field["note"].text()};
}

QJsonObject slotSampleJson(const std::pair<const Slot, SlotSample>& entry) {
    const auto keyJson = [](const SlotSample::Key& key) {
        return QJsonObject{{"name", bytesJson(key.name)}, {"bytes", key.bytes}};
    };
    const auto tagJson = [](const SlotSample::Tag& tag) {
        return QJsonObject{{"name", bytesJson(tag.name)}, {"keys", tag.keys}, {"bytes", tag.bytes}};
    };
    return {{"slot", entry.first},
            {"keys", entry.second.keys},
            {"bytes", entry.second.bytes},
            {"biggest", toJsonArray(entry.second.biggest, keyJson)},
            {"tags", toJsonArray(entry.second.tags, tagJson)}};
}

KeySample readKeySample(const Field& field) {
    KeySample sample{.coverage = field["coverage"].number(),
                     .shortfall = field["shortfall"].text(),
                     .coldShare = field["cold_share"].figure(),
                     .agedKeys = field["aged_keys"].number()};
    for (const Field& item : field["slots"].items()) {
        sample.slots[item["slot"].slot()] = {
            item["keys"].number(), item["bytes"].number(), item["biggest"].list([](const Field& key) {
                return SlotSample::Key{key["name"].bytes(), key["bytes"].number()};
            }),
            item["tags"].list([](const Field& tag) {
                return SlotSample::Tag{tag["name"].bytes(), tag["keys"].number(), tag["bytes"].number()};
            })};
    }
    return sample;
}

} // namespace

std::string_view unitName(SlotMetric::Unit unit) {
    return kUnitNames[static_cast<int>(unit)];
}

QJsonValue slotValuesJson(const SlotMetric& metric) {
    return metric.available()
               ? toJsonArray(SlotSet::all().list(), [&](Slot slot) { return toJson(metric.at(slot)); })
               : QJsonValue();
}

void addSlotData(QJsonObject& state, const SlotData& data, SlotValues form) {
    state["huge_key_slots"] = toJson(data.withHugeKeys.toString());
    state["slot_keys"] = slotMetricJson(data.keys, form);
    state["slot_memory"] = slotMetricJson(data.memory, form);
    state["slot_traffic"] = slotMetricJson(data.traffic, form);
    state["key_sample"] = QJsonObject{{"slots", toJsonArray(data.sample->slots, slotSampleJson)},
                                      {"coverage", data.sample->coverage},
                                      {"shortfall", toJson(data.sample->shortfall)},
                                      {"cold_share", toJson(data.sample->coldShare)},
                                      {"aged_keys", data.sample->agedKeys}};
}

SlotData readSlotData(const Field& state) {
    const Field sample = state["key_sample"];
    return {readSlotMetric(state["slot_keys"]), readSlotMetric(state["slot_memory"]),
            readSlotMetric(state["slot_traffic"]), state["huge_key_slots"].slots(),
            std::make_shared<KeySample>(sample.isNull()
                                            ? KeySample{.shortfall = "This snapshot holds no key sample."}
                                            : readKeySample(sample))};
}

QJsonArray slotFramesJson(const std::vector<SlotFrame>& frames) {
    const SlotFrame* before = nullptr;
    return toJsonArray(frames, [&](const SlotFrame& frame) {
        QJsonObject json{{"time", toJson(frame.time)}, {"thinned", frame.thinned}};
        for (std::size_t layer = 0; layer < kLayerNames.size(); ++layer) {
            if (const auto& [basis, unit, values] = frame.layers.at(layer); values) {
                const bool repeated = before != nullptr && before->layers.at(layer).slots == values;
                json[kLayerNames.at(layer)] = QJsonObject{
                    {"basis", nameJson(kBasisNames, basis)},
                    {"unit", toJson(unitName(unit))},
                    {"packed", repeated ? QJsonValue() : QString(packNumbers(*values).toBase64())}};
            }
        }
        before = &frame;
        return json;
    });
}

std::vector<SlotFrame> readSlotFrames(const Field& field) {
    std::vector<SlotFrame> frames;
    for (const Field& item : field.items()) {
        field.require(frames.size() < kMostSlotFrames, "has too many frames");
        SlotFrame frame{.time = item["time"].time(), .thinned = item["thinned"].flag()};
        item["time"].require(frames.empty() || frames.back().time <= frame.time,
                             "is before the frame ahead of it");
        for (std::size_t layer = 0; layer < kLayerNames.size(); ++layer) {
            if (const Field stored = item[kLayerNames.at(layer)]; !stored.isNull()) {
                const auto former = frames.empty() ? nullptr : frames.back().layers.at(layer).slots;
                frame.layers.at(layer) = {stored["basis"].choice<SlotMetric::Basis>(kBasisNames),
                                          stored["unit"].choice<SlotMetric::Unit>(kUnitNames),
                                          former && stored["packed"].isNull()
                                              ? former
                                              : std::make_shared<const std::vector<float>>(
                                                    readPackedSlots<float>(stored["packed"]))};
            }
        }
        frames.push_back(std::move(frame));
    }
    return frames;
}

} // namespace slotscope
