#pragma once

#include "link/access.h"
#include "link/transport.h"
#include "tests/support/virtual_cluster.h"

#include <functional>
#include <map>
#include <memory>
#include <vector>

namespace slotscope {

/// Stands between the product and the simulator. It notes what passes, and lets a test change it.
class Meddler : public Transport {
public:
    struct Sent {
        Address to;
        Command command;
    };

    explicit Meddler(Transport& inner) : m_inner(inner) {}

    std::unique_ptr<Connection> open(const Address& address) override {
        ++dials[address];
        return std::make_unique<Tap>(*this, address, m_inner.open(address));
    }

    std::ptrdiff_t count(std::string_view name) const {
        return std::ranges::count_if(sent, [&](const Sent& one) { return commandName(one.command) == name; });
    }

    std::map<Address, int> dials;
    std::vector<Sent> sent;
    /// May change a command before the node gets it.
    std::function<void(const Address&, Command&)> onCommand = [](const Address&, Command&) {};
    /// May change a reply. The command is as the product sent it.
    std::function<void(const Sent&, Reply&)> onReply = [](const Sent&, Reply&) {};

private:
    class Tap : public Connection {
    public:
        Tap(Meddler& meddler, Address address, std::unique_ptr<Connection> inner)
            : m_meddler(meddler), m_address(std::move(address)), m_inner(std::move(inner)) {}

        void send(const Pipeline& commands, Duration timeout, ReplyHandler onReplies) override {
            Pipeline passed = commands;
            for (Command& command : passed) {
                m_meddler.sent.push_back({m_address, command});
                m_meddler.onCommand(m_address, command);
            }
            m_inner->send(passed, timeout, [this, commands, onReplies](Result<Replies> replies) {
                for (std::size_t index = 0; replies && index < commands.size(); ++index) {
                    m_meddler.onReply({m_address, commands[index]}, (*replies)[index]);
                }
                onReplies(std::move(replies));
            });
        }

        void stream(const Command& command, StreamLimits limits, std::function<void(const Reply&)> onEach,
                    std::function<void(Result<>)> onEnd) override {
            m_inner->stream(command, limits, std::move(onEach), std::move(onEnd));
        }

    private:
        Meddler& m_meddler;
        Address m_address;
        std::unique_ptr<Connection> m_inner;
    };

    Transport& m_inner;
};

/// The product takes `meddled`; the direct `network` shows a test the truth.
struct MeddledCluster : VirtualCluster {
    explicit MeddledCluster(Scenario scenario = smallScenario()) : VirtualCluster(std::move(scenario)) {}

    Meddler meddler{simulator};
    Network meddled{loop, meddler, network.seeds, {}, network.origin};
};

} // namespace slotscope
