#pragma once

#include "plan/attention.h"
#include "widgets/parts/status.h"
#include "widgets/parts/view_context.h"

#include <set>

class QPushButton;

namespace slotscope {

/// One calm line on a move by someone else, an unfinished plan or broken slots, with the way on.
class AttentionBanner : public Notice {
public:
    explicit AttentionBanner(ViewContext& context);

    void setState(const StatePtr& state);
    /// While the user is at work on a plan, offers of another are held back.
    void setOffering(bool offering);

private:
    void refresh();
    void act();
    std::string identityOf(const Attention& attention) const;

    ViewContext& m_context;
    QPushButton* m_action;
    QPushButton* m_dismiss;
    StatePtr m_state;
    Attention m_shown;
    std::set<std::string> m_dismissed;
    bool m_offering = true;
};

} // namespace slotscope
