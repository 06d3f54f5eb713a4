#pragma once

#include "app/gui/background.h"
#include "app/session/session.h"
#include "widgets/frame/cluster_frame.h"

namespace slotscope {

/// Joins a simulated cluster's drills and clock to the frame that shows it.
class SimulationLink : public QObject {
public:
    SimulationLink(std::shared_ptr<Session> session, ClusterFrame& frame, Background& background);
    ~SimulationLink() override;

    void read();
    /// Lets time pass if it is paused, since nothing that waits for a node would end.
    void wake();

private:
    void act(const std::function<Result<>(Simulator&)>& action);

    std::shared_ptr<Session> m_session;
    ClusterFrame& m_frame;
    Background& m_background;
    bool m_reading = false;
    bool m_stale = false;
};

} // namespace slotscope
