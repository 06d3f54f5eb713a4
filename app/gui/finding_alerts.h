#pragma once

#include "series/observation.h"

#include <QSystemTrayIcon>

namespace slotscope {

/// Tells the desktop of each critical finding that appears while the window is in the background.
class FindingAlerts : public QObject {
    Q_OBJECT
public:
    explicit FindingAlerts(QWidget& view);
    void follow(const Observation& seen);

Q_SIGNALS:
    void raised(const QString& heading, const QString& text);

private:
    QWidget& m_view;
    QSystemTrayIcon m_tray;
    std::set<std::string> m_known; ///< critical at some time since they appeared
};

} // namespace slotscope
