#pragma once

#include "app/gui/main_window.h"

namespace slotscope {

/// Every node that answers has its rates, and its slots' keys are counted.
bool hasAllData(const ClusterState& state);

/// Runs the event loop until the cluster that `window` is opening has its data, or has had `patience` for it.
Result<> awaitData(MainWindow& window, Duration patience);
/// Until the saved connections show.
Result<> awaitWelcome(MainWindow& window);
Result<> saveScreenshot(QWidget& window, const QString& path);

} // namespace slotscope
