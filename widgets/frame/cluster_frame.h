#pragma once

#include "widgets/parts/view.h"
#include "widgets/parts/view_context.h"
#include "widgets/reshard/reshard_goal.h"

#include <QButtonGroup>
#include <QHash>

class QPushButton;

namespace slotscope {

class AttentionBanner;
class ConnectionBanner;
class EntryCount;
class Guide;
class Notice;
class StatusHeader;
class ViewStack;

/// One open cluster: the navigation and the header around its views.
class ClusterFrame : public QWidget {
    Q_OBJECT
public:
    explicit ClusterFrame(const Origin& origin);
    ~ClusterFrame() override;

    /// As `--view` takes them.
    static std::vector<std::string> viewNames();

    /// The present. While a past moment shows, it reaches only the guides that are applying a plan.
    void present(const Observation& observation);
    void presentMoment(const Observation& moment);
    /// What the views show: the present, or a past moment. Its state is null until the first update.
    const Observation& shown() const { return m_moment.state ? m_moment : m_present; }
    void showView(const QString& name);
    /// Shows it in the guide that claims it, at the preview.
    void openPlan(const Plan& plan);
    const View& currentView() const;
    /// At the header's right end.
    void addHeaderTool(QWidget* tool);
    ViewContext& context() { return m_context; }
    /// A line above the view, until the user dismisses it.
    Notice& notice() { return *m_notice; }
    ConnectionBanner& connectionBanner() { return *m_connectionBanner; }

Q_SIGNALS:
    void guideBuilt(Guide* guide);
    void exportRequested();
    void openFileRequested();
    void twinRequested(int spareNodes);
    void closeRequested();
    void editorRequested();
    void newWindowRequested();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    template <class Kind>
    Kind& view(const QString& name);
    QWidget* makeSidebar();
    void join(View* view);
    void showAll();
    void updateGuides();
    void updateSidebar();
    void startReshard(ReshardGoal::Kind kind);
    void openRemedy(const Finding& finding);
    void search();
    void askForTwin();
    void updateBanner();

    ViewContext m_context;
    Observation m_present;
    Observation m_moment;
    StatusHeader* m_header;
    AttentionBanner* m_banner;
    ConnectionBanner* m_connectionBanner;
    Notice* m_notice;
    ViewStack* m_views;
    QButtonGroup m_navigation;
    QHash<QString, QPushButton*> m_entries; ///< by the name of their view
    EntryCount* m_findingCount = nullptr;
};

} // namespace slotscope
