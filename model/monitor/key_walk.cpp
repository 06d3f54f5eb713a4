#include "monitor/key_walk.h"

#include "link/courier.h"

#include <ranges>

namespace slotscope {
namespace {

constexpr std::int64_t kSuspectKeys = 4000;

/// The most keys a slot can have sized with all slots together inside the budget.
std::int64_t quotaWithin(const std::map<Slot, std::int64_t>& keyCounts, std::int64_t budget) {
    std::vector<std::int64_t> counts;
    std::ranges::copy(keyCounts | std::views::values, std::back_inserter(counts));
    std::ranges::sort(counts);
    for (std::ptrdiff_t index = 0; index < std::ssize(counts); ++index) {
        if (const std::int64_t share = budget / (std::ssize(counts) - index); counts[index] > share) {
            return std::max<std::int64_t>(share, 1);
        }
        budget -= counts[index];
    }
    return std::numeric_limits<std::int64_t>::max();
}

/// Older servers list a slot's keys by name or by age, so its first keys are no fair sample of it.
bool listsInHashOrder(const ServerVersion& version) {
    return version.atLeast(Product::Redis, 7, 4) || version.atLeast(Product::Valkey, 8);
}

Figure cpuSecondsIn(const Reply& reply) {
    const Info info(reply.text);
    const Figure system = info.number("used_cpu_sys");
    const Figure user = info.number("used_cpu_user");
    return system && user ? Figure(*system + *user) : std::nullopt;
}

} // namespace

WalkOrder WalkOrder::of(const ClusterState& state, const Node& node, const SlotSet& slots) {
    const NodeStatus& status = state.statusOf(node.id);
    WalkOrder order{node, status.lastInfo, status.quickestRoundTrip};
    for (const Slot slot : slots.list()) {
        if (const Figure keys = state.slots.keys.at(slot); keys > 0) {
            order.keyCounts[slot] = static_cast<std::int64_t>(*keys);
        }
    }
    return order;
}

std::shared_ptr<KeyWalk> KeyWalk::start(LinkPool& links, WalkOrder order, KeyHandler onKey,
                                        EndHandler onEnd) {
    auto walk = std::make_shared<KeyWalk>(links, std::move(order), std::move(onKey), std::move(onEnd));
    walk->beginDatabase();
    walk->m_rest = links.clock().after({}, [raw = walk.get()] { raw->step(); });
    return walk;
}

KeyWalk::KeyWalk(LinkPool& links, WalkOrder order, KeyHandler onKey, EndHandler onEnd)
    : m_links(links), m_order(std::move(order)), m_onKey(std::move(onKey)), m_onEnd(std::move(onEnd)),
      m_quota(std::min(m_order.mostPerSlot, quotaWithin(m_order.keyCounts, m_order.keyBudget))),
      m_databases(m_order.info->databases().begin(), m_order.info->databases().end()) {
    if (!m_databases.empty() && m_databases.front() == 0) {
        m_toSize.assign(m_order.soughtKeys.begin(), m_order.soughtKeys.end());
        m_soughtLeft = m_toSize.size();
    }
}

std::int64_t KeyWalk::quotaOf(Slot slot) const {
    return std::ranges::count(m_order.suspects, slot) > 0 ? std::max(m_quota, kSuspectKeys) : m_quota;
}

void KeyWalk::beginDatabase() {
    m_toScan.clear();
    m_scanAllowance = 0;
    m_cursor = std::to_string(0);
    // One slice is a rough guess in any order, and not worth a scan.
    const bool prefixWillDo = listsInHashOrder(m_order.info->version()) ||
                              std::cmp_less_equal(m_order.keyBudget, m_order.keysPerSlice);
    for (const auto& [slot, count] : m_order.keyCounts) {
        const std::int64_t wanted = std::min(count, quotaOf(slot));
        if (wanted <= m_order.mostListed && (wanted == count || prefixWillDo)) {
            m_toList.push_back(slot);
        } else {
            m_toScan[slot] = wanted;
        }
    }
    const auto& suspects = m_order.suspects;
    std::ranges::stable_sort(m_toList, {}, [&](Slot slot) { return std::ranges::find(suspects, slot); });
    if (!m_toScan.empty()) {
        m_scanAllowance = std::numeric_limits<std::int64_t>::max();
        // A sample ends once the scan has passed several times the budget, whichever slots it fell in.
        if (m_quota != m_scanAllowance && !listsInHashOrder(m_order.info->version())) {
            m_scanAllowance = 4 * m_order.keyBudget;
        }
    }
}

void KeyWalk::addListing(Pipeline& commands) {
    const auto slice = static_cast<std::int64_t>(m_order.keysPerSlice);
    std::int64_t listed = 0;
    // Scanning takes turns with listing, so that the fullest slots are not seen last.
    const bool scansTurn = m_scanAllowance > 0 && !m_scanning;
    for (; !scansTurn && !m_toList.empty() && listed < slice; m_toList.pop_front()) {
        const std::int64_t count = m_order.keyCounts[m_toList.front()];
        // Some room for keys written since the count.
        const std::int64_t wanted = std::min(count + 16, quotaOf(m_toList.front()));
        commands.push_back(
            {"CLUSTER", "GETKEYSINSLOT", std::to_string(m_toList.front()), std::to_string(wanted)});
        listed += std::min(count, wanted);
    }
    m_scanning = listed == 0 && m_scanAllowance > 0;
    if (m_scanning) {
        commands.push_back({"SCAN", m_cursor, "COUNT", std::to_string(std::min<std::int64_t>(slice, 2000))});
    }
}

void KeyWalk::step() {
    if (!m_databases.empty() && m_toSize.empty() && m_toList.empty() && m_scanAllowance <= 0) {
        m_databases.pop_front();
        beginDatabase();
    }
    const bool stopped = m_order.stop != nullptr && *m_order.stop;
    if (m_databases.empty() || m_order.keyCounts.empty() || stopped) {
        const auto alive = shared_from_this();
        m_onEnd(stopped ? refuse("It was cancelled.") : Result<>());
        return;
    }
    // One key first, as a refusal would otherwise be counted as thousands of errors on the server.
    const std::size_t slice = m_permitted ? m_order.keysPerSlice : 1;
    const auto sized = std::make_shared<Pipeline>();
    for (; !m_toSize.empty() && sized->size() < slice; m_toSize.pop_front()) {
        sized->push_back({"MEMORY", "USAGE", std::move(m_toSize.front())});
        if (m_order.ageEvery > 0 && m_asked++ % m_order.ageEvery == 0) {
            sized->push_back({"OBJECT", "IDLETIME", sized->back().back()});
        }
    }
    Request request{m_order.node, *sized, m_databases.front()};
    if (m_toSize.size() < m_order.keysPerSlice) {
        addListing(request.commands);
    }
    if (metered()) {
        request.commands.insert(request.commands.begin(), {"INFO", "cpu"});
        request.commands.push_back({"INFO", "cpu"});
    }
    m_links.send(std::move(request),
                 [weak = weak_from_this(), sized, sent = m_links.clock().now()](Result<Replies> replies) {
                     if (const auto walk = weak.lock()) {
                         walk->take(*sized, std::move(replies), walk->m_links.clock().now() - sent);
                     }
                 });
}

void KeyWalk::take(const Pipeline& sized, Result<Replies> replies, Duration elapsed) {
    Figure cpuSeconds;
    if (replies && metered()) {
        const Figure before = cpuSecondsIn(replies->front());
        const Figure after = cpuSecondsIn(replies->back());
        cpuSeconds = before && after > before ? Figure(*after - *before) : std::nullopt;
        replies->erase(replies->begin());
        replies->pop_back();
    }
    // Without idle times, whatever the reason, the sizes are still worth having.
    for (std::size_t index = 0; replies && index < sized.size(); ++index) {
        if (Reply& reply = (*replies)[index]; sized[index][0] == "OBJECT" && reply.isError()) {
            m_order.ageEvery = reply.isError("MOVED") || reply.isError("ASK") ? m_order.ageEvery : 0;
            reply = {};
        }
    }
    if (replies && std::ranges::any_of(*replies, &Reply::isRefusal)) {
        std::erase_if(*replies, [](const Reply& reply) { return !reply.isRefusal(); });
        replies = withoutErrors(std::move(replies), m_order.node, "to list or size its keys");
    }
    for (std::size_t index = 0; replies && index < replies->size(); ++index) {
        Reply& reply = (*replies)[index];
        if (reply.isError() && !reply.isError("MOVED") && !reply.isError("ASK")) {
            replies = withoutErrors(Replies{reply}, m_order.node, "to list or size its keys");
        } else if (index < sized.size()) {
            takeSize(sized, *replies, index);
        } else if (m_scanning && m_cursor != "0" && reply[0].text == m_cursor) {
            replies = refuse("{} gives a SCAN that does not advance.", m_order.node.name());
        } else if (m_scanning) {
            takeScan(reply);
        } else {
            for (Reply& key : reply.elements) {
                m_toSize.push_back(std::move(key.text));
            }
        }
    }
    if (!replies) {
        m_onEnd(passOn(replies));
        return;
    }
    m_permitted = m_permitted || !sized.empty();
    const bool finished = m_toSize.empty() && m_toList.empty() && m_scanAllowance <= 0;
    m_rest =
        m_links.clock().after(finished ? Duration() : restAfter(elapsed, cpuSeconds), [this] { step(); });
}

bool KeyWalk::metered() const {
    return m_order.timeShare < 1;
}

Duration KeyWalk::restAfter(Duration elapsed, Figure cpuSeconds) const {
    // A slice takes a healthy node about 10 ms.
    constexpr Duration slowSlice = 60ms;
    const double held = std::max(0.0, toSeconds(elapsed - m_order.roundTrip));
    // On a slow node all but the bare round trip counts as its time, so it gets longer rests.
    const double spent =
        held < toSeconds(slowSlice) ? std::min(toSeconds(elapsed), cpuSeconds.value_or(held)) : held;
    return fromSeconds(std::clamp(spent / m_order.timeShare - held, 0.0, 10.0));
}

void KeyWalk::takeSize(const Pipeline& sized, const Replies& replies, std::size_t index) {
    if (sized[index][0] != "MEMORY") {
        return;
    }
    const bool sought = m_soughtLeft > 0;
    m_soughtLeft -= sought ? 1 : 0;
    if (!replies[index].isInteger()) {
        return;
    }
    const std::string& name = sized[index][2];
    SizedKey key{keySlot(name), m_databases.front(), name, static_cast<double>(replies[index].integer),
                 sought};
    if (index + 1 < sized.size() && sized[index + 1][0] == "OBJECT" && replies[index + 1].isInteger()) {
        key.idle = std::chrono::seconds(static_cast<std::uint32_t>(replies[index + 1].integer));
    }
    m_onKey(key);
}

void KeyWalk::takeScan(const Reply& reply) {
    m_cursor = reply[0].text;
    m_scanAllowance -= std::ssize(reply[1].elements);
    for (const Reply& key : reply[1].elements) {
        if (const auto wanted = m_toScan.find(keySlot(key.text)); wanted != m_toScan.end()) {
            m_toSize.push_back(key.text);
            // Walking a slot whole takes the whole scan, as keys come and go meanwhile.
            if (m_order.keyCounts[wanted->first] > quotaOf(wanted->first) && --wanted->second == 0) {
                m_toScan.erase(wanted);
            }
        }
    }
    if (m_cursor == "0" || m_cursor.empty() || m_toScan.empty()) {
        m_scanAllowance = 0;
    }
}

} // namespace slotscope
