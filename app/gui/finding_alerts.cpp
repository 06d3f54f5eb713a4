#include "app/gui/finding_alerts.h"

#include "widgets/parts/text.h"
#include "widgets/theme/icons.h"

namespace slotscope {

FindingAlerts::FindingAlerts(QWidget& view) : m_view(view), m_tray(logoIcon()) {
    connect(this, &FindingAlerts::raised, this, [this](const QString& heading, const QString& text) {
        m_tray.show();
        m_tray.showMessage(heading, text, QSystemTrayIcon::Critical);
    });
}

void FindingAlerts::follow(const Observation& seen) {
    if (seen.catchingUp) {
        return;
    }
    const bool watched = m_view.isActiveWindow() || !seen.state->origin.canOperate();
    if (watched) {
        m_tray.hide();
    }
    std::erase_if(m_known, [&](const std::string& code) { return seen.diagnosis->find(code) == nullptr; });
    for (const Finding& finding : seen.diagnosis->findings) {
        if (finding.severity == Severity::Critical && m_known.insert(finding.code).second && !finding.muted &&
            !watched) {
            // The title alone: key names stand only in the evidence.
            Q_EMIT raised(qs("Critical on " + seen.state->origin.name), qs(finding.title));
        }
    }
}

} // namespace slotscope
