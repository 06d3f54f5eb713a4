#pragma once

#include "app/gui/background.h"
#include "app/gui/finding_alerts.h"
#include "app/gui/history_link.h"
#include "app/gui/simulation_link.h"
#include "app/session/session.h"
#include "widgets/frame/cluster_frame.h"

namespace slotscope {

class Guide;
class RehearsalDialog;
struct PlanOrder;

/// Joins a Session to the frame that shows it.
class OpenCluster : public QObject {
    Q_OBJECT
public:
    OpenCluster(std::shared_ptr<Session> session, Background& background);
    ~OpenCluster() override;

    ClusterFrame& frame() { return *m_frame; }
    FindingAlerts& alerts() { return m_alerts; }
    Session& session() { return *m_session; }
    /// What the views show: the present, or a past moment. Its state is null until the first update.
    const Observation& latest() const { return m_frame->shown(); }

    bool operating() const { return m_running != nullptr; }
    /// Cancels the running plan, and calls `then` once it has stopped. If it fails instead, its guide says
    /// why.
    void cancelThen(std::function<void()> then);

Q_SIGNALS:
    void updated();
    void twinMade(const Scenario& twin);

private:
    std::unique_ptr<ClusterFrame> watchAndMakeFrame();
    void serve(Guide* guide);
    void serve(Measuring& measuring);
    void plan(Guide* guide, const PlanOrder& order);
    void label(const Labels& changes);
    void mute(const std::string& code, bool muted);
    void makeTwin(int spareNodes);
    void rehearse(RehearsalDialog& dialog, const Plan& plan, const ApplyOptions& options, double speedLimit);
    /// For all that waits for the nodes.
    void letTimePass();
    void readJournal();
    void apply(Guide* guide, const Plan& plan, const ApplyOptions& options);
    void finish(const Outcome& outcome);

    std::shared_ptr<Session> m_session;
    Background& m_background;
    Latest<Observation> m_observations;
    std::unique_ptr<ClusterFrame> m_frame;
    FindingAlerts m_alerts{*m_frame};
    std::optional<SimulationLink> m_simulation;
    HistoryLink m_history{m_session, *m_frame, m_background};
    Observation m_present;
    Latest<Progress> m_progress;
    std::map<Guide*, int> m_planRequests;
    std::map<Guide*, int> m_previewRequests;
    std::map<Guide*, int> m_checkRequests;
    bool m_readingJournal = false;
    bool m_journalStale = false;
    Guide* m_running = nullptr;
    std::shared_ptr<Controls> m_controls = std::make_shared<Controls>();
    std::function<void()> m_afterCancel;
};

} // namespace slotscope
