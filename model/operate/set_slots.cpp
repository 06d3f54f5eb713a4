#include "operate/set_slots.h"

namespace slotscope {

Result<Replies> setSlots(Run& run, const NodeRef& node, const std::vector<Slot>& slots, const Command& action,
                         const Pipeline& after) {
    // Taking a slot makes a node tell every other.
    constexpr Duration timePerSlot = 60us;
    const auto perWrite =
        static_cast<std::size_t>(std::max<std::int64_t>(1, run.options.stallBudget / timePerSlot));
    // Valkey waits up to two seconds for its replicas on each one.
    const Duration timeout = 10s + 2s * std::min<std::ptrdiff_t>(std::ssize(slots), 30);
    std::vector<Request> writes;
    for (const Slot slot : slots) {
        if (writes.empty() || writes.back().commands.size() == perWrite) {
            writes.push_back({.node = node, .timeout = timeout});
        }
        Command& command =
            writes.back().commands.emplace_back(Command{"CLUSTER", "SETSLOT", std::to_string(slot)});
        command.insert(command.end(), action.begin(), action.end());
    }
    if (writes.empty()) {
        return after.empty()
                   ? Replies()
                   : withoutErrors(run.courier.ask({node, after}), node, commandName(after.front()));
    }
    writes.back().commands.insert(writes.back().commands.end(), after.begin(), after.end());
    Result<Replies> last;
    for (auto& replies : run.courier.askAll(std::move(writes), {run.options.stallBudget})) {
        last = withoutErrors(std::move(replies), node, "CLUSTER SETSLOT");
        if (!last) {
            return last;
        }
    }
    last->erase(last->begin(), last->end() - std::ssize(after));
    return last;
}

Result<> correctOwner(Run& run, const ClusterState& state, const Node& importer, const Node& owner) {
    const auto dissent = std::ranges::find(state.dissent, importer.id, &Dissent::node);
    const SlotSet wrong = dissent == state.dissent.end()
                              ? SlotSet()
                              : dissent->slots & owner.slots & state.topology->openSlots();
    return setSlots(run, importer, wrong.list(), {"NODE", owner.id}).map([](const Replies&) {});
}

std::vector<int> databasesIn(Reply reply) {
    // A reply that says nothing is no proof that the node is empty.
    const Info info(std::move(reply.text));
    return info.keys() || !info.databases().empty() ? info.databases() : std::vector{0};
}

} // namespace slotscope
