#include "operate/key_carrier.h"

namespace slotscope {
namespace {

constexpr Duration kMigrateTimeout = 10s;

} // namespace

KeyCarrier::KeyCarrier(Run& run, NodeRef from, NodeRef to)
    : m_run(run), m_from(std::move(from)), m_to(std::move(to)) {}

Command KeyCarrier::migrateCommand(int database) const {
    Command command{"MIGRATE", m_to.address.host,        std::to_string(m_to.address.port),
                    "",        std::to_string(database), std::to_string(kMigrateTimeout / 1ms)};
    if (const Credentials& login = m_run.courier.network().options.credentials; login.given()) {
        command.insert(command.end(), {"AUTH2", login.user, login.password});
    }
    command.emplace_back("KEYS");
    return command;
}

Result<std::size_t> KeyCarrier::carryListed(const std::vector<Slot>& slots, int database) {
    Request listing{m_from, {}, database};
    for (const Slot slot : slots) {
        listing.commands.push_back({"CLUSTER", "GETKEYSINSLOT", std::to_string(slot), "200"});
    }
    auto listed = withoutErrors(m_run.courier.ask(std::move(listing)), m_from, "CLUSTER GETKEYSINSLOT");
    if (!listed) {
        return passOn(listed);
    }
    std::size_t carried = 0;
    for (auto slot = listed->begin(); slot != listed->end();) {
        Request write{m_from, {}, database, 3 * kMigrateTimeout};
        std::size_t keys = 0;
        for (; slot != listed->end() && static_cast<double>(keys) < m_keysPerWrite; ++slot) {
            if (!slot->elements.empty()) {
                write.commands.push_back(migrateCommand(database));
                std::ranges::transform(slot->elements, std::back_inserter(write.commands.back()),
                                       &Reply::text);
                keys += slot->elements.size();
            }
        }
        if (const auto moved = withoutErrors(m_run.courier.ask(std::move(write)), m_from, "MIGRATE");
            !moved) {
            return passOn(moved);
        }
        carried += keys;
        m_run.progress.keysMoved += static_cast<std::int64_t>(keys);
    }
    return carried;
}

Result<> KeyCarrier::drain(const std::vector<Slot>& slots, const std::vector<int>& databases) {
    for (const int database : databases) {
        Result<std::size_t> carried;
        while ((carried = carryListed(slots, database)) && *carried > 0) {
        }
        if (!carried) {
            return passOn(carried);
        }
    }
    return {};
}

} // namespace slotscope
