#pragma once

#include "operate/key_sizes.h"
#include "operate/throttle.h"

namespace slotscope {

/// MIGRATE, up to its list of keys. It carries the user's login, as the target checks that itself.
Command migrateCommand(const Courier& courier, const Address& to, int database, Duration timeout,
                       std::string_view flag = {});

/// Carries the keys of open slots from one node to another, in writes that keep to the stall budget.
class KeyCarrier {
public:
    KeyCarrier(Run& run, Route route, const KeySizes& sizes);

    /// Returns once the first node lists no key of these slots, in any of the databases.
    Result<> drain(const std::vector<Slot>& slots, const std::vector<int>& databases);
    /// How long a slot of this size would stay open, at the pace so far.
    Duration openTimeFor(double keys, double bytes) const;

private:
    struct Write {
        Request request;
        double keys = 0;
        double bytes = 0;
    };

    /// Keys that have been listed and not yet sent.
    struct Backlog {
        std::vector<Slot> slots;
        Replies keys; ///< an array for each slot
        std::size_t slot = 0;
        std::size_t key = 0;
    };

    /// The writes that go out before the throttle is asked again.
    struct Flight {
        int writes = 1;
        Duration budget{}; ///< for each
        Courier::Pace pace;
    };

    Flight nextFlight() const;
    Result<> carry(Backlog backlog, int database);
    Write nextWrite(Backlog& backlog, int database, const Flight& flight) const;
    Result<Duration> settle(const Write& write, Result<Replies> replies);

    Run& m_run;
    Route m_route;
    const KeySizes& m_sizes;
    Throttle m_throttle;
    double m_slowness = 1.5; ///< measured time over migrateTime(); it starts cautious
    Figure m_migrateMicros;  ///< the source's own running total
};

} // namespace slotscope
