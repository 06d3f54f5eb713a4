#include "widgets/members/members_goal.h"

#include "plan/plan_members.h"
#include "widgets/members/add_goal.h"
#include "widgets/members/attach_goal.h"
#include "widgets/members/placement_goal.h"
#include "widgets/members/remove_goal.h"

namespace slotscope {

MembersGoal::MembersGoal(ViewContext& context) {
    offer("goalAdd", "Add nodes", "plus-circle", new AddGoal(context.simulation));
    offer("goalRemove", "Remove a node", "dash-circle", new RemoveGoal);
    offer("goalAttach", "Attach a replica", "link-45deg", new AttachGoal);
    offer("goalPlacement", "Suggest a placement", "shuffle", new PlacementGoal);
}

bool MembersGoal::claims(const Plan& plan) const {
    return !membersChangedBy(plan).empty();
}

} // namespace slotscope
