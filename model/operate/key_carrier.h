#pragma once

#include "operate/run.h"

namespace slotscope {

/// Carries the keys of open slots from one node to another with MIGRATE, in writes that keep to the stall
/// budget.
class KeyCarrier {
public:
    KeyCarrier(Run& run, NodeRef from, NodeRef to);

    /// Returns once the first node lists no key of these slots, in any of the databases.
    Result<> drain(const std::vector<Slot>& slots, const std::vector<int>& databases);

private:
    Result<std::size_t> carryListed(const std::vector<Slot>& slots, int database);
    Command migrateCommand(int database) const;

    Run& m_run;
    NodeRef m_from;
    NodeRef m_to;
    double m_keysPerWrite = 50;
};

} // namespace slotscope
