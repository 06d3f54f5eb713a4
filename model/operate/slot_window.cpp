#include "operate/slot_window.h"

namespace slotscope {
namespace {

Request setSlots(const NodeRef& node, const std::vector<Slot>& slots, const std::string& action,
                 const NodeId& peer) {
    // Valkey waits up to two seconds for its replicas on each one.
    Request request{.node = node, .timeout = 10s + 2s * std::ssize(slots)};
    for (const Slot slot : slots) {
        request.commands.push_back({"CLUSTER", "SETSLOT", std::to_string(slot), action, peer});
    }
    return request;
}

} // namespace

SlotWindow::SlotWindow(Run& run, NodeRef source, NodeRef target)
    : m_run(run), m_source(std::move(source)), m_target(std::move(target)),
      m_carrier(run, m_source, m_target) {}

Result<> SlotWindow::move(const std::vector<Slot>& slots) {
    return open(slots)
        .and_then([&](const std::vector<int>& databases) { return m_carrier.drain(slots, databases); })
        .and_then([&] { return confirmStillOpen(slots); })
        .and_then([&] { return close(slots); });
}

Result<std::vector<int>> SlotWindow::open(const std::vector<Slot>& slots) {
    // The target first, or the source would send clients to a node that sends them back.
    const auto importing = withoutErrors(
        m_run.courier.ask(setSlots(m_target, slots, "IMPORTING", m_source.id)), m_target, "CLUSTER SETSLOT");
    if (!importing) {
        return passOn(importing);
    }
    Request migrating = setSlots(m_source, slots, "MIGRATING", m_target.id);
    // From here on the source creates no key in these slots, so this list of databases is complete.
    migrating.commands.push_back({"INFO", "keyspace"});
    return withoutErrors(m_run.courier.ask(std::move(migrating)), m_source, "CLUSTER SETSLOT")
        .map([](Replies replies) {
            return std::vector<int>(Info(std::move(replies.back().text)).databases());
        });
}

Result<> SlotWindow::confirmStillOpen(const std::vector<Slot>& slots) {
    // Finding no keys proves nothing if the source was replaced meanwhile, or someone cleared its markers.
    const auto view =
        m_run.courier.ask({m_source, {{"CLUSTER", "NODES"}}}).and_then([&](const Replies& replies) {
            return readView(replies.front(), m_source.address);
        });
    if (!view) {
        return passOn(view);
    }
    const Node& source = *view->find(view->self);
    const bool open = source.isPrimary() && std::ranges::all_of(slots, [&](Slot slot) {
                          return std::ranges::count(source.markers, Marker{slot, Marker::Direction::Migrating,
                                                                           m_target.id}) > 0;
                      });
    return open ? Result<>()
                : fail(Error::Kind::Unreachable, "{} no longer has the slots open.", m_source.name());
}

Result<> SlotWindow::close(const std::vector<Slot>& slots) {
    const auto taken = withoutErrors(m_run.courier.ask(setSlots(m_target, slots, "NODE", m_target.id)),
                                     m_target, "CLUSTER SETSLOT");
    if (!taken) {
        return passOn(taken);
    }
    // The target has told everyone. A source that lost its last slot is a replica by now and refuses this, so
    // the replies are not judged: the slot map is, afterwards.
    return m_run.courier.ask(setSlots(m_source, slots, "NODE", m_target.id)).map([](const Replies&) {});
}

} // namespace slotscope
