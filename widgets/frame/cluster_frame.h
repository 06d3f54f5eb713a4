#pragma once

#include "widgets/parts/view.h"
#include "widgets/parts/view_context.h"

#include <QButtonGroup>

class QStackedWidget;

namespace slotscope {

class Notice;
class StatusHeader;

/// One open cluster: the navigation and the header around its views.
class ClusterFrame : public QWidget {
    Q_OBJECT
public:
    explicit ClusterFrame(const Origin& origin);
    ~ClusterFrame() override;

    /// As `--view` takes them.
    static std::vector<std::string> viewNames();

    void present(const Observation& observation);
    void showView(const QString& name);
    /// A line above the view, until the user dismisses it.
    Notice& notice() { return *m_notice; }

Q_SIGNALS:
    void exportRequested();
    void openFileRequested();
    void closeRequested();

private:
    QWidget* makeSidebar();

    ViewContext m_context;
    StatusHeader* m_header;
    Notice* m_notice;
    QStackedWidget* m_views;
    QButtonGroup m_navigation;
};

} // namespace slotscope
