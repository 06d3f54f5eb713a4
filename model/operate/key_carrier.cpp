#include "operate/key_carrier.h"

#include "operate/key_conflicts.h"
#include "plan/move_cost.h"

namespace slotscope {
namespace {

// A silent target blocks the source for one timeout for each MIGRATE in flight. Together they must stay well
// short of a node timeout, or the healthy source would be failed over.
constexpr Duration kLongestBlock = 4s;
constexpr std::size_t kMostCommandsPerWrite = 6;
constexpr std::size_t kKeysListedAtOnce = 8000;
// Timings scatter, so a write aims well inside its budget.
constexpr double kBudgetShare = 0.7;
// Each MIGRATE also costs a round trip between the two nodes, which is worth about this many keys.
constexpr double kKeysPerCommand = 8;

constexpr std::size_t kTimeoutArgument = 5;
const Command kReadTimings{"INFO", "commandstats"};

Figure migrateMicros(Reply reply) {
    const Info info(std::move(reply.text));
    return Info::Field{{}, info.field("cmdstat_migrate")}.part("usec").value_or(0);
}

} // namespace

Command migrateCommand(const Courier& courier, const Address& to, int database, Duration timeout,
                       std::string_view flag) {
    Command command{"MIGRATE",
                    to.host,
                    std::to_string(to.port),
                    "",
                    std::to_string(database),
                    std::to_string(timeout / 1ms)};
    if (!flag.empty()) {
        command.emplace_back(flag);
    }
    if (const Credentials& login = courier.network().options.credentials; login.given()) {
        command.insert(command.end(), {"AUTH2", login.user, login.password});
    }
    command.emplace_back("KEYS");
    return command;
}

KeyCarrier::KeyCarrier(Run& run, Route route, const KeySizes& sizes)
    : m_run(run), m_route(std::move(route)), m_sizes(sizes), m_throttle(run, m_route) {}

Duration KeyCarrier::openTimeFor(double keys, double bytes) const {
    const double limit = m_run.controls.maxBytesPerSecond;
    const double working = toSeconds(migrateTime(keys + kKeysPerCommand, bytes)) * m_slowness;
    // A throttled window shrinks, but not to where opening and closing slots becomes the load.
    return fromSeconds(
        std::max(working / std::max(m_throttle.share(), 0.3), limit > 0 ? bytes / limit / 5 : 0));
}

Result<> KeyCarrier::drain(const std::vector<Slot>& slots, const std::vector<int>& databases) {
    for (const int database : databases) {
        Replies listedBefore;
        for (std::vector<Slot> left = slots; !left.empty();) {
            Request listing{m_route.from, {}, database};
            for (const Slot slot : left) {
                listing.commands.push_back(
                    {"CLUSTER", "GETKEYSINSLOT", std::to_string(slot),
                     std::to_string(std::max<std::size_t>(200, kKeysListedAtOnce / left.size()))});
            }
            listing.commands.push_back(kReadTimings);
            auto listed =
                withoutErrors(m_run.courier.ask(std::move(listing)), m_route.from, "CLUSTER GETKEYSINSLOT");
            if (!listed) {
                return passOn(listed);
            }
            m_migrateMicros = migrateMicros(std::move(listed->back()));
            Backlog backlog;
            Replies firstKeys;
            for (std::size_t index = 0; index < left.size(); ++index) {
                if (Reply& keys = (*listed)[index]; !keys.elements.empty()) {
                    firstKeys.push_back(keys[0]);
                    backlog.slots.push_back(left[index]);
                    backlog.keys.push_back(std::move(keys));
                }
            }
            if (!firstKeys.empty() && std::exchange(listedBefore, firstKeys) == firstKeys) {
                return fail(Error::Kind::Unreachable, "{} keeps listing keys that it has moved.",
                            m_route.from.name());
            }
            left = backlog.slots;
            if (auto carried = carry(std::move(backlog), database); !carried) {
                return carried;
            }
        }
    }
    return {};
}

KeyCarrier::Flight KeyCarrier::nextFlight() const {
    const Duration budget = m_run.options.stallBudget;
    if (!m_throttle.flatOut()) {
        return {1, budget, {.mostInFlight = 1}};
    }
    // Over a slow link many writes travel at once, far enough apart for the server to take them one by one.
    if (m_route.roundTrip > 2 * budget) {
        return {32, budget, {budget, 5, true}};
    }
    // Nearby, two half-size ones keep the server from idling between writes, and a client waits for both at
    // most.
    return {12, budget / 2, {.mostInFlight = 2, .stopOnError = true}};
}

KeyCarrier::Write KeyCarrier::nextWrite(Backlog& backlog, int database, const Flight& flight) const {
    const double budget = toSeconds(flight.budget) * kBudgetShare / m_slowness;
    const double rateLimit = m_run.controls.maxBytesPerSecond;
    Write write{{m_route.from, {}, database}};
    for (bool full = false; !full && backlog.slot < backlog.slots.size() &&
                            write.request.commands.size() < kMostCommandsPerWrite;) {
        auto& keys = backlog.keys[backlog.slot].elements;
        Command command = migrateCommand(m_run.courier, m_route.to.address, database, {});
        const std::size_t bare = command.size();
        const double commands = static_cast<double>(write.request.commands.size() + 1);
        for (; backlog.key < keys.size(); ++backlog.key) {
            const double bytes =
                write.bytes + m_sizes.bytesOf(backlog.slots[backlog.slot], keys[backlog.key].text);
            // A key too large for any write goes alone.
            full = write.keys > 0 &&
                   (toSeconds(migrateTime(write.keys + 1 + commands * kKeysPerCommand, bytes)) > budget ||
                    (rateLimit > 0 && bytes > rateLimit / 10));
            if (full) {
                break;
            }
            command.push_back(std::move(keys[backlog.key].text));
            write.bytes = bytes;
            ++write.keys;
        }
        if (command.size() > bare) {
            write.request.commands.push_back(std::move(command));
        }
        if (!full) {
            ++backlog.slot;
            backlog.key = 0;
        }
    }
    const auto inFlight = static_cast<int>(flight.pace.mostInFlight * write.request.commands.size());
    const Duration timeout =
        std::clamp<Duration>(kLongestBlock / inFlight, 250ms, 2s) + 4 * bigKeyStall(write.bytes);
    for (Command& command : write.request.commands) {
        command[kTimeoutArgument] = std::to_string(timeout / 1ms);
    }
    // That timeout is for each wait, so Slotscope must outlast several.
    write.request.timeout = 20s + 4 * inFlight * timeout;
    write.request.commands.push_back(kReadTimings);
    return write;
}

Result<> KeyCarrier::carry(Backlog backlog, int database) {
    Result<> rested = m_throttle.restAfter({}, 0);
    while (rested && backlog.slot < backlog.slots.size()) {
        const Flight flight = nextFlight();
        std::vector<Write> writes;
        std::vector<Request> requests;
        while (backlog.slot < backlog.slots.size() && std::ssize(writes) < flight.writes) {
            requests.push_back(writes.emplace_back(nextWrite(backlog, database, flight)).request);
        }
        auto results = m_run.courier.askAll(std::move(requests), flight.pace);
        Duration work{};
        double bytes = 0;
        for (std::size_t index = 0; index < results.size(); ++index) {
            const auto took = settle(writes[index], std::move(results[index]));
            if (!took) {
                return passOn(took);
            }
            work += *took;
            bytes += writes[index].bytes;
        }
        m_run.carried(bytes);
        rested = m_throttle.restAfter(work, bytes);
        if (results.size() < writes.size()) {
            break; // a flight that stopped at a duplicate key; the next listing has the rest
        }
    }
    return rested;
}

Result<Duration> KeyCarrier::settle(const Write& write, Result<Replies> replies) {
    if (!replies) {
        return passOn(replies);
    }
    for (std::size_t index = 0; index + 1 < replies->size(); ++index) {
        const Reply& reply = (*replies)[index];
        if (!reply.isError()) {
            continue;
        }
        if (reply.text.find("BUSYKEY") == std::string::npos) {
            const bool lasting = reply.isRefusal() || reply.isError("ERR Target");
            return fail(lasting ? Error::Kind::Refused : Error::Kind::Unreachable,
                        "{} could not move keys to {} ({}).", m_route.from.name(), m_route.to.name(),
                        reply.text);
        }
        const Command& command = write.request.commands[index];
        const auto bare = migrateCommand(m_run.courier, m_route.to.address, 0, {}).size();
        if (auto resolved =
                resolveDuplicates(m_run, m_route, write.request.database, std::span(command).subspan(bare));
            !resolved) {
            return passOn(resolved);
        }
    }
    m_run.progress.keysMoved += static_cast<std::int64_t>(write.keys);

    const double commands = static_cast<double>(write.request.commands.size() - 1);
    const double expected = toSeconds(migrateTime(write.keys + commands * kKeysPerCommand, write.bytes));
    const Figure before = std::exchange(m_migrateMicros, migrateMicros(std::move(replies->back())));
    const double took = (*m_migrateMicros - before.value_or(0)) / 1e6;
    if (took <= 0) {
        return fromSeconds(expected * m_slowness); // the counters were reset
    }
    // Quick to slow down and slow to speed up. A small write says little, as it is mostly overhead.
    const double say = std::min(1.0, std::max(took, expected * m_slowness) /
                                         (toSeconds(m_run.options.stallBudget) * kBudgetShare));
    const double observed = std::min(took / expected, m_slowness * 4);
    m_slowness += (observed - m_slowness) * say * (observed > m_slowness ? 0.35 : 0.2);
    return fromSeconds(took);
}

} // namespace slotscope
