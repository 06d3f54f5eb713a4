#include "monitor/slot_sweep.h"

#include "link/courier.h"

namespace slotscope {
namespace {

// About half a millisecond of a server's time, by either command.
constexpr std::size_t kSlotsPerSlice = 1024;
// Within the buffers that a connection has anyway.
constexpr std::size_t kSlotsPerSmallSlice = 128;
constexpr std::size_t kUntriedCommands = 128;

Figure integerField(const Reply& fields, std::string_view name) {
    const Reply& value = fields.field(name);
    return value.isInteger() ? Figure(static_cast<double>(value.integer)) : std::nullopt;
}

class Sweep : public std::enable_shared_from_this<Sweep> {
public:
    using Handler = std::function<void(Result<std::vector<SlotReading>>)>;

    Sweep(LinkPool& links, SweepOrder order, Handler onDone)
        : m_links(links), m_order(std::move(order)), m_slots(m_order.slots.list()),
          m_onDone(std::move(onDone)) {
        if (m_order.useSlotStats || m_order.databases.empty()) {
            m_order.databases = {0}; // SLOT-STATS sums over them
        }
    }

    void next() {
        if (m_position == m_slots.size() && ++m_pass < m_order.databases.size()) {
            m_position = 0;
        }
        if (m_position == m_slots.size()) {
            m_onDone(std::move(m_readings));
            return;
        }
        const auto slice = std::span(m_slots).subspan(
            m_position, std::min(m_order.smallSlices ? kSlotsPerSmallSlice : kSlotsPerSlice,
                                 m_slots.size() - m_position));
        Request request{m_order.node, {}, m_order.databases[m_pass]};
        if (m_order.useSlotStats) {
            request.commands = {{"CLUSTER", "SLOT-STATS", "SLOTSRANGE", std::to_string(slice.front()),
                                 std::to_string(slice.back())}};
        } else {
            for (const Slot slot : slice) {
                request.commands.push_back({"CLUSTER", "COUNTKEYSINSLOT", std::to_string(slot)});
            }
        }
        // A refusal would otherwise be counted as a thousand errors on the server.
        if (m_position == 0 && request.commands.size() > kUntriedCommands) {
            request.commands.resize(1);
        }
        const std::size_t taken = m_order.useSlotStats ? slice.size() : request.commands.size();
        const std::string name = commandName(request.commands.front());
        m_links.send(std::move(request), [self = shared_from_this(), taken, name](Result<Replies> replies) {
            self->take(withoutErrors(std::move(replies), self->m_order.node, name), taken);
        });
    }

private:
    void take(const Result<Replies>& replies, std::size_t slotCount) {
        if (!replies) {
            m_onDone(passOn(replies));
            return;
        }
        if (m_order.useSlotStats) {
            takeStats(replies->front());
        } else {
            m_readings.resize(m_slots.size());
            for (std::size_t index = 0; index < slotCount; ++index) {
                SlotReading& reading = m_readings[m_position + index];
                reading.slot = m_slots[m_position + index];
                reading.keys += static_cast<double>((*replies)[index].integer);
            }
        }
        m_position += slotCount;
        next();
    }

    void takeStats(const Reply& reply) {
        for (const Reply& entry : reply.elements) {
            const auto slot = static_cast<Slot>(entry[0].integer);
            const Figure keys = integerField(entry[1], "key-count");
            const Figure in = integerField(entry[1], "network-bytes-in");
            const Figure out = integerField(entry[1], "network-bytes-out");
            if (keys && m_order.slots.contains(slot)) {
                m_readings.push_back({slot, *keys, integerField(entry[1], "memory-bytes"),
                                      in && out ? Figure(*in + *out) : std::nullopt});
            }
        }
    }

    LinkPool& m_links;
    SweepOrder m_order;
    std::vector<Slot> m_slots;
    Handler m_onDone;
    std::size_t m_position = 0;
    std::size_t m_pass = 0;
    std::vector<SlotReading> m_readings;
};

} // namespace

bool isNearlyFull(const Info& info) {
    return info.maxMemory() && info.limitedMemory() > *info.maxMemory() - 4 * kMiB;
}

void sweepSlots(LinkPool& links, SweepOrder order,
                std::function<void(Result<std::vector<SlotReading>>)> onDone) {
    std::make_shared<Sweep>(links, std::move(order), std::move(onDone))->next();
}

} // namespace slotscope
