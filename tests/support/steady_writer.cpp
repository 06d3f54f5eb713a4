#include "tests/support/steady_writer.h"

#include "tests/support/waiting.h"

#include <random>

namespace slotscope {

SteadyWriter::SteadyWriter(LiveCluster& cluster) : m_cluster(cluster) {
    const Topology map = cluster.topology();
    for (Slot slot = 0; slot < kSlotCount; ++slot) {
        m_owners.push_back(map.ownerOf(slot)->address);
    }
    m_thread = std::jthread([this](const std::stop_token& stop) { write(stop); });
    waitForWrites(200);
}

void SteadyWriter::waitForWrites(int count) {
    const int wanted = m_acknowledged + count;
    waitUntil("writes are acknowledged", [&] { return m_acknowledged >= wanted; });
}

Client& SteadyWriter::clientAt(const Address& address) {
    return m_clients.try_emplace(address, address, m_cluster.password()).first->second;
}

void SteadyWriter::write(const std::stop_token& stop) {
    // A pace that leaves the servers' two cores to the test, and keeps a long run's keys in bounds.
    constexpr auto pace = 200us;
    std::minstd_rand random(1);
    for (unsigned count = 1; !stop.stop_requested(); ++count) {
        const std::string key = fmt::format("written:{}", count % 2 == 0 ? count : random() % count);
        const std::string value = std::to_string(count);
        if (set(key, value)) {
            m_allowed[key] = {value};
            ++m_acknowledged;
        } else if (m_allowed.contains(key)) {
            m_allowed[key].push_back(value);
        }
        std::this_thread::sleep_for(pace);
    }
}

bool SteadyWriter::set(const std::string& key, const std::string& value) {
    Address& owner = m_owners[keySlot(key)];
    Reply reply = clientAt(owner).call({"SET", key, value});
    for (int redirects = 0; redirects < 5 && (reply.isError("MOVED") || reply.isError("ASK")); ++redirects) {
        const Address next = Address::parse(reply.text.substr(reply.text.rfind(' ') + 1)).value();
        owner = reply.isError("MOVED") ? next : owner;
        reply =
            clientAt(next).callAll({{reply.isError("ASK") ? "ASKING" : "PING"}, {"SET", key, value}}).back();
    }
    if (reply.isError("CONNECTION") || reply.isError("CLUSTERDOWN")) {
        // Any other node will name the new owner.
        const auto other = m_clients.upper_bound(owner);
        owner = (other == m_clients.end() ? m_clients.begin() : other)->first;
    }
    return !reply.isError();
}

std::string SteadyWriter::finish() {
    m_thread = {};
    Pipeline reads;
    for (const auto& [key, values] : m_allowed) {
        reads.push_back({"GET", key});
    }
    const Replies replies = m_cluster.route(reads);
    std::vector<std::string> lost;
    for (std::size_t index = 0; index < reads.size(); ++index) {
        const std::string& key = reads[index][1];
        if (std::ranges::count(m_allowed[key], replies[index].text) == 0) {
            lost.push_back(fmt::format("{} in slot {} is \"{}\", not {}", key, keySlot(key),
                                       replies[index].text, m_allowed[key][0]));
        }
    }
    return lost.empty() ? ""
                        : fmt::format("{} of {} keys are wrong; {}", lost.size(), reads.size(), lost.front());
}

} // namespace slotscope
