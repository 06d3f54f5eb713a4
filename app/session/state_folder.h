#pragma once

#include <QDir>

#include <filesystem>

namespace slotscope {

/// Where logs and the journal live. Qt 6.4 has no standard path for XDG's state folder.
inline std::filesystem::path stateFolder() {
    const QString base = qEnvironmentVariable("XDG_STATE_HOME");
    return std::filesystem::path(
               (QDir::isAbsolutePath(base) ? base : QDir::homePath() + "/.local/state").toStdString()) /
           "slotscope";
}

} // namespace slotscope
