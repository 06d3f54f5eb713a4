#include "operate/slot_window.h"

#include "monitor/measure.h"
#include "operate/repair.h"
#include "operate/set_slots.h"

namespace slotscope {

SlotWindow::SlotWindow(Run& run, Route route, const KeySizes& sizes)
    : m_run(run), m_route(std::move(route)), m_carrier(run, m_route, sizes) {}

Result<> SlotWindow::move(const std::vector<Slot>& slots) {
    return open(slots)
        .and_then([&](const std::vector<int>& databases) { return m_carrier.drain(slots, databases); })
        .and_then([&] { return confirmStillOpen(slots); })
        .and_then([&] { return close(slots); });
}

Result<std::vector<int>> SlotWindow::open(const std::vector<Slot>& slots) {
    // The target first, or the source would send clients to a node that sends them back.
    return setSlots(m_run, m_route.to, slots, {"IMPORTING", m_route.from.id})
        .and_then([&](const Replies&) {
            // From here on the source creates no key in these slots, so this list of databases is complete.
            return setSlots(m_run, m_route.from, slots, {"MIGRATING", m_route.to.id}, {kListDatabases});
        })
        .map([](Replies replies) { return databasesIn(std::move(replies.front())); });
}

Result<> SlotWindow::confirmStillOpen(const std::vector<Slot>& slots) {
    // Finding no keys proves nothing if an end was replaced meanwhile, or someone cleared its markers.
    const Command listNodes{"CLUSTER", "NODES"};
    const auto replies = m_run.courier.askAll({{m_route.from, {listNodes}}, {m_route.to, {listNodes}}});
    for (const bool source : {true, false}) {
        const NodeRef& end = source ? m_route.from : m_route.to;
        const auto view = replies[source ? 0 : 1].and_then(
            [&](const Replies& own) { return readView(own.front(), end.address); });
        if (!view) {
            return passOn(view);
        }
        const Node& self = *view->find(view->self);
        const auto marked = [&](Slot slot) {
            return std::ranges::count(self.markers,
                                      source
                                          ? Marker{slot, Marker::Direction::Migrating, m_route.to.id}
                                          : Marker{slot, Marker::Direction::Importing, m_route.from.id}) > 0;
        };
        if (!self.isPrimary() || !std::ranges::all_of(slots, marked)) {
            return fail(Error::Kind::Unreachable, "{} no longer has the slots open.", end.name());
        }
    }
    return {};
}

Result<> SlotWindow::close(const std::vector<Slot>& slots) {
    const Command handOver{"NODE", m_route.to.id};
    if (const auto taken = setSlots(m_run, m_route.to, slots, handOver); !taken) {
        return passOn(taken);
    }
    // The target has told everyone. A source that lost its last slot is a replica by now and refuses this, so
    // its refusal is not judged: the slot map is, afterwards.
    const auto given = setSlots(m_run, m_route.from, slots, handOver);
    return !given && given.error().kind == Error::Kind::Unreachable ? passOn(given) : Result<>();
}

SlotSet SlotWindow::tidy(const std::vector<Slot>& slots) {
    const auto state = m_run.inspector.lookAgain();
    const Node* source = state ? state->topology->find(m_route.from.id) : nullptr;
    const Node* target = state ? state->topology->find(m_route.to.id) : nullptr;
    if (source == nullptr || target == nullptr || !source->isPrimary() || !target->isPrimary()) {
        return {};
    }
    const SlotSet open = SlotSet::of(slots) & source->slots & state->topology->openSlots();
    const auto left = countKeys(m_run.courier, *state, *source, open);
    const auto arrived = countKeys(m_run.courier, *state, *target, open);
    if (!left || !arrived) {
        return {};
    }
    std::vector<Slot> untouched;
    std::vector<Slot> emptied;
    for (const Slot slot : open.list()) {
        if (!arrived->contains(slot)) {
            untouched.push_back(slot);
        } else if (!left->contains(slot)) {
            emptied.push_back(slot);
        }
    }
    std::ignore = settleSlots(m_run, *state, *source, {target}, untouched);
    return confirmStillOpen(emptied).and_then([&] { return close(emptied); }) ? SlotSet::of(emptied)
                                                                              : SlotSet();
}

} // namespace slotscope
