#include "store/labels_file.h"

#include "cluster/text.h"

namespace slotscope {
namespace {

constexpr Format kLabelsFormat{"labels", 1, "labels file"};

} // namespace

QJsonArray labelsJson(const Labels& labels) {
    return toJsonArray(labels, [](const auto& label) {
        return QJsonObject{{"id", toJson(label.first)},
                           {"host", toJson(label.second.host)},
                           {"zone", toJson(label.second.zone)}};
    });
}

Labels readLabels(const Field& field) {
    Labels labels;
    for (const Field& item : field.items()) {
        labels[item["id"].text()] = {std::string(trimmed(item["host"].text())),
                                     std::string(trimmed(item["zone"].text()))};
    }
    return labels;
}

Result<Labels> loadLabels(const std::filesystem::path& path) {
    std::error_code error;
    return !std::filesystem::exists(path, error) ? Labels()
                                                 : loadDocument(path, kLabelsFormat, [](const Field& root) {
                                                       return readLabels(root["nodes"]);
                                                   });
}

Result<Labels> storeLabels(const std::filesystem::path& path, const Labels& changes) {
    return loadLabels(path).and_then([&](Labels labels) {
        for (const auto& [id, place] : changes) {
            labels[id] = place;
        }
        std::erase_if(
            labels, [](const auto& label) { return label.second.host.empty() && label.second.zone.empty(); });
        std::error_code ignored;
        std::filesystem::create_directories(path.parent_path(), ignored);
        return writeDocument(path, kLabelsFormat, {{"nodes", labelsJson(labels)}}, Layout::Indented).map([&] {
            return labels;
        });
    });
}

} // namespace slotscope
