#pragma once

#include "cluster/cluster_state.h"
#include "link/connection_report.h"
#include "widgets/parts/status.h"

#include <set>
#include <vector>

class QPushButton;

namespace slotscope {

/// One line on what keeps a live connection from showing everything, with the way to mend it.
class ConnectionBanner : public Notice {
    Q_OBJECT
public:
    ConnectionBanner();

    void setState(const ClusterState& state);
    void setMissing(const std::vector<ConnectionReport::MissingPermission>& missing);

Q_SIGNALS:
    void loginWanted();
    void mapWanted(const std::vector<Address>& announced);
    void grantsWanted();
    /// Once, when figures are missing in a way that a refused command would explain.
    void refusalSuspected();

private:
    enum class Trouble { Login, Unreached, Refused };
    void offer(Trouble trouble, const QString& text, const QString& action);

    QPushButton* m_action;
    Trouble m_shown = Trouble::Login;
    std::set<Trouble> m_dismissed;
    std::vector<Address> m_unreached;
    QString m_refusals;
    bool m_suspected = false;
};

} // namespace slotscope
