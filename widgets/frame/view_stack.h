#pragma once

#include "widgets/parts/view.h"
#include "widgets/parts/view_context.h"

#include <QStackedWidget>
#include <QTimer>

#include <span>

namespace slotscope {

class Guide;

struct ViewEntry {
    const char* name;
    const char* title;
    const char* icon;
    const char* keys;
    const char* section; ///< null to stay in the one above
    View* (*make)(ViewContext&);
    bool simulatedOnly = false;

    bool existsFor(const Origin& origin) const {
        return !simulatedOnly || origin.kind == Origin::Kind::Simulated;
    }
};

/// In the sidebar's order.
std::span<const ViewEntry> viewEntries();

/// A cluster's views, of which one shows. Each is built when first needed, so that opening waits for one
/// only.
class ViewStack : public QStackedWidget {
    Q_OBJECT
public:
    explicit ViewStack(ViewContext& context);

    /// Null if this cluster has no such view.
    View* named(const QString& name);
    std::vector<Guide*> allGuides();
    QList<View*> built() const { return findChildren<View*>(Qt::FindDirectChildrenOnly); }
    /// One at a time, between other events, so that no click has to wait for its view.
    void buildTheRestSoon();

    /// Views take the room that there is. Asking for their height would lay out the text of hidden ones too.
    bool hasHeightForWidth() const override { return false; }

Q_SIGNALS:
    void viewBuilt(View* view);

private:
    ViewContext& m_context;
    std::vector<const ViewEntry*> m_unbuilt;
    QTimer m_builder;
};

} // namespace slotscope
