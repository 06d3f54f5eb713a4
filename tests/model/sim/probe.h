#pragma once

#include "cluster/info.h"
#include "cluster/nodes_view.h"
#include "link/io_loop.h"
#include "link/transport.h"

#include <algorithm>

namespace slotscope {

/// A blocking client of one node, through either transport.
class Probe {
public:
    Probe(IoLoop& loop, Transport& transport, Address address) : m_loop(loop), m_address(std::move(address)) {
        loop.run([&] { m_connection = transport.open(m_address); });
    }
    ~Probe() {
        m_loop.run([&] { m_connection.reset(); });
    }

    const Address& address() const { return m_address; }
    Connection& connection() { return *m_connection; }

    Result<Replies> send(const Pipeline& commands, Duration timeout = 10s) {
        Result<Replies> result;
        m_loop.await([&](const Done& done) {
            m_connection->send(commands, timeout, [&result, done](Result<Replies> replies) {
                result = std::move(replies);
                done();
            });
        });
        return result;
    }

    /// A failed connection gives an error that starts with "CONNECTION".
    Reply call(const Command& command) {
        const auto replies = send({command});
        return replies ? replies->front() : Reply::error("CONNECTION " + replies.error().message);
    }

    NodeId id() { return call({"CLUSTER", "MYID"}).text; }
    NodesView view() { return parseNodes(call({"CLUSTER", "NODES"}).text).value(); }
    Node self() {
        const NodesView seen = view();
        return *seen.find(seen.self);
    }
    Info info() { return Info(call({"INFO", "all"}).text); }
    std::int64_t count(Slot slot) {
        return call({"CLUSTER", "COUNTKEYSINSLOT", std::to_string(slot)}).integer;
    }

    std::vector<std::string> keys(Slot slot, int limit = 100'000) {
        std::vector<std::string> names;
        for (Reply& name :
             call({"CLUSTER", "GETKEYSINSLOT", std::to_string(slot), std::to_string(limit)}).elements) {
            names.push_back(std::move(name.text));
        }
        return names;
    }

    Reply setSlot(Slot slot, const std::string& action, Probe& peer) {
        return call({"CLUSTER", "SETSLOT", std::to_string(slot), action, peer.id()});
    }

    Reply migrate(const Address& target, const std::vector<std::string>& names, const Command& options = {}) {
        Command command{"MIGRATE", target.host, std::to_string(target.port), "", "0", "5000"};
        command.insert(command.end(), options.begin(), options.end());
        command.emplace_back("KEYS");
        command.insert(command.end(), names.begin(), names.end());
        return call(command);
    }

private:
    IoLoop& m_loop;
    Address m_address;
    std::unique_ptr<Connection> m_connection;
};

/// A reply in one line, its types marked as in RESP: `[:1, $a, +OK, -ERR no, nil]`.
inline std::string shown(const Reply& reply) {
    switch (reply.type) {
    case Reply::Type::Nil:
        return "nil";
    case Reply::Type::Integer:
        return ":" + std::to_string(reply.integer);
    case Reply::Type::Array: {
        std::vector<std::string> elements;
        std::ranges::transform(reply.elements, std::back_inserter(elements), shown);
        return fmt::format("[{}]", fmt::join(elements, ", "));
    }
    default:
        return (reply.isError() ? "-" : reply.type == Reply::Type::Bulk ? "$" : "+") + reply.text;
    }
}

} // namespace slotscope
