#include "store/timeline_json.h"

#include "store/slots_json.h"

#include <QtEndian>

namespace slotscope {
namespace {

constexpr std::array<std::string_view, 9> kEventNames{"failover", "move", "node_down", "node_up", "restart",
                                                      "joined",   "left", "flush",     "finding"};

// An hour of 1,000 nodes is six million values: as JSON numbers they would take seconds and a gigabyte to
// parse.
QString packed(const std::vector<float>& values) {
    QByteArray bytes(std::ssize(values) * static_cast<qsizetype>(sizeof(float)), Qt::Uninitialized);
    // An empty vector has a null pointer, which memcpy must not be given.
    if (!values.empty()) {
        qToLittleEndian<float>(values.data(), std::ssize(values), bytes.data());
    }
    return bytes.toBase64();
}

std::vector<float> unpacked(const Field& field, std::size_t count) {
    const QByteArray bytes = field.base64();
    field.require(std::cmp_equal(bytes.size(), count * sizeof(float)), "does not hold one value a series");
    std::vector<float> values(count);
    if (!values.empty()) {
        qFromLittleEndian<float>(bytes.data(), std::ssize(values), values.data());
    }
    return values;
}

} // namespace

QJsonArray columnsJson(const Columns& columns) {
    std::vector<const SeriesKey*> keys(columns.size());
    for (const auto& [key, index] : columns) {
        keys[index] = &key;
    }
    return toJsonArray(keys, [](const SeriesKey* key) {
        return QJsonObject{{"subject", toJson(key->subject)},
                           {"metric", toJson(kMetricNames[static_cast<int>(key->metric)])}};
    });
}

std::shared_ptr<const Columns> readColumns(const Field& field) {
    auto columns = std::make_shared<Columns>();
    for (const Field& item : field.items()) {
        const SeriesKey key{item["subject"].text(), item["metric"].choice<Metric>(kMetricNames)};
        item.require(columns->emplace(key, static_cast<int>(columns->size())).second, "is listed twice");
    }
    return columns;
}

QJsonObject eventJson(const Event& event) {
    return {{"time", toJson(event.time)},
            {"kind", nameJson(kEventNames, event.kind)},
            {"text", toJson(event.text)},
            {"slots", toJson(event.slots.toString())},
            {"seconds", toSeconds(event.duration)}};
}

Event readEvent(const Field& field) {
    return {field["time"].time(), field["kind"].choice<Event::Kind>(kEventNames), field["text"].text(),
            field["slots"].ifGiven(&Field::slots).value_or(SlotSet()),
            field["seconds"].ifGiven(&Field::seconds).value_or(Duration())};
}

QJsonObject timelineJson(const Timeline& timeline) {
    const Columns* columns = nullptr;
    const auto frameJson = [&](const std::shared_ptr<const Frame>& frame) {
        QJsonObject json{{"time", toJson(frame->time)}, {"low", packed(frame->low)}};
        if (!frame->high.empty()) {
            json["high"] = packed(frame->high);
        }
        if (std::exchange(columns, frame->columns.get()) != frame->columns.get()) {
            json["series"] = columnsJson(*columns);
        }
        return json;
    };
    return {{"frames", toJsonArray(timeline.frames(), frameJson)},
            {"events", toJsonArray(timeline.events(), eventJson)},
            {"slot_frames", slotFramesJson(timeline.slotFrames())}};
}

Timeline readTimeline(const Field& field) {
    Timeline::Frames frames;
    std::shared_ptr<const Columns> columns;
    for (const Field& item : field["frames"].items()) {
        if (!columns || !item["series"].isNull()) {
            columns = readColumns(item["series"]);
        }
        Frame frame{item["time"].time(), columns, unpacked(item["low"], columns->size())};
        item["time"].require(frames.empty() || frames.back()->time <= frame.time,
                             "is before the frame ahead of it");
        if (!item["high"].isNull()) {
            frame.high = unpacked(item["high"], columns->size());
        }
        frames.push_back(std::make_shared<const Frame>(std::move(frame)));
    }
    return {std::move(frames), field["events"].list(readEvent),
            field["slot_frames"].ifGiven(readSlotFrames).value_or(std::vector<SlotFrame>())};
}

} // namespace slotscope
