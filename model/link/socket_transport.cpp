#include "link/socket_transport.h"

#include "cluster/text.h"
#include "link/address_map.h"
#include "link/open_files.h"
#include "link/resp.h"
#include "link/tls.h"
#include "link/wire.h"

#include <deque>

namespace slotscope {
namespace {

// A deadline is counted off in parts, so that a sleep, however long, uses up only one.
constexpr int kDeadlineParts = 4;
// The replies to a pipeline are held until the last has come, so together they need a limit too.
constexpr std::size_t kMaxHeldBytes = 4 * kMaxReplyBytes;

std::size_t footprint(const Reply& reply) {
    std::size_t bytes = sizeof(Reply) + reply.text.size();
    for (const Reply& element : reply.elements) {
        bytes += footprint(element);
    }
    return bytes;
}

class SocketConnection : public QObject, public Connection {
public:
    SocketConnection(Clock& clock, Approach approach)
        : m_clock(clock), m_wire(
                              clock, std::move(approach), [this](std::string_view bytes) { read(bytes); },
                              [this](std::string cause) { close(std::move(cause)); }) {
        m_wire.dial();
    }

    void send(const Pipeline& commands, Duration timeout, ReplyHandler onReplies) override {
        m_waiting.push_back({commands.size(), std::move(onReplies)});
        countDown(m_waiting.back(), timeout, kDeadlineParts);
        write(commands);
    }

    void stream(const Command& command, StreamLimits limits, std::function<void(const Reply&)> onReply,
                std::function<void(Result<>)> onEnd) override {
        m_stream = Stream{limits.bytes, std::move(onReply), std::move(onEnd),
                          m_clock.after(limits.duration, [this] { endStream(); })};
        write({command});
    }

private:
    struct Exchange {
        std::size_t expected = 0;
        ReplyHandler onReplies;
        Timer deadline;
        Replies replies;
        std::size_t heldBytes = 0;
    };

    struct Stream {
        std::size_t bytesLeft = 0;
        std::function<void(const Reply&)> onReply;
        std::function<void(Result<>)> onEnd;
        Timer deadline;
        bool complete = false;
    };

    void countDown(Exchange& exchange, Duration timeout, int partsLeft) {
        if (partsLeft == 0) {
            m_wire.giveUp(timeout);
            return;
        }
        exchange.deadline = m_clock.after(timeout / kDeadlineParts, [this, &exchange, timeout, partsLeft] {
            countDown(exchange, timeout, partsLeft - 1);
        });
    }

    void write(const Pipeline& commands) {
        if (m_failure || commands.empty()) {
            deliverSoon();
            return;
        }
        m_wire.write(encodePipeline(commands));
    }

    void read(std::string_view bytes) {
        auto replies = m_reader.feed(bytes);
        if (!replies) {
            close(replies.error().message);
            return;
        }
        auto exchange = m_waiting.begin();
        for (Reply& reply : *replies) {
            exchange = std::find_if(exchange, m_waiting.end(),
                                    [](const auto& e) { return e.replies.size() < e.expected; });
            if (exchange != m_waiting.end()) {
                exchange->heldBytes += footprint(reply);
                if (exchange->heldBytes > kMaxHeldBytes) {
                    close(fmt::format("its replies together are past the limit of {} MiB",
                                      kMaxHeldBytes >> 20U));
                    break;
                }
                exchange->replies.push_back(std::move(reply));
            } else if (m_stream) {
                m_stream->onReply(reply);
            } else {
                close(reply.isError() ? printable(reply.text) : "it sent a reply to no command");
                break;
            }
        }
        if (m_stream) {
            m_stream->bytesLeft -= std::min(m_stream->bytesLeft, bytes.size());
            if (m_stream->bytesLeft == 0) {
                endStream();
            }
        }
        deliver();
    }

    void endStream() {
        m_stream->complete = !m_failure && m_wire.established();
        close(m_stream->complete ? "the stream has ended" : "no connection in time");
    }

    void close(std::string cause) {
        if (!m_failure) {
            // A server that turns a client away says why before it hangs up.
            if (!m_waiting.empty() && m_waiting.front().replies.size() == 1 &&
                m_waiting.front().replies[0].isError() && !m_waiting.front().replies[0].isRefusal()) {
                cause = printable(m_waiting.front().replies[0].text);
            }
            m_failure = Error{Error::Kind::Unreachable, std::move(cause)};
            m_wire.close();
        }
        deliverSoon();
    }

    void deliverSoon() {
        m_delivery = m_clock.after({}, [this] { deliver(); });
    }

    void deliver() {
        const QPointer<QObject> alive(this);
        while (alive && !m_waiting.empty()) {
            const bool complete = m_waiting.front().replies.size() == m_waiting.front().expected;
            if (!complete && !m_failure) {
                return;
            }
            Exchange exchange = std::move(m_waiting.front());
            m_waiting.pop_front();
            exchange.deadline = {};
            exchange.onReplies(complete ? Result<Replies>(std::move(exchange.replies))
                                        : tl::unexpected(*m_failure));
        }
        if (alive && m_stream && m_failure) {
            const Stream ended = *std::exchange(m_stream, std::nullopt);
            ended.onEnd(ended.complete ? Result<>() : tl::unexpected(*m_failure));
        }
    }

    Clock& m_clock;
    Wire m_wire;
    RespReader m_reader;
    std::deque<Exchange> m_waiting;
    std::optional<Stream> m_stream;
    std::optional<Error> m_failure;
    Timer m_delivery;
};

} // namespace

struct SocketTransport::Ways {
    LinkOptions options;
    std::vector<Address> seeds;
    std::optional<QSslConfiguration> tls;
    std::optional<SshTunnel> tunnel;
    std::map<Address, std::string> hostnames;
    std::map<Address, DialRecord> records;
};

SocketTransport::SocketTransport(Clock& clock) : m_clock(clock), m_ways(std::make_unique<Ways>()) {
    raiseOpenFileLimit();
}

SocketTransport::~SocketTransport() = default;

Result<> SocketTransport::prepare(IoLoop& loop, const std::vector<Address>& seeds,
                                  const LinkOptions& options) {
    m_ways->options = options;
    m_ways->seeds = seeds;
    Result<> ready;
    if (options.tls.enabled) {
        ready = loadTls(options.tls).map([this](const QSslConfiguration& tls) { m_ways->tls = tls; });
    }
    if (!ready || options.ssh.destination.empty()) {
        return ready;
    }
    const auto target = sshTargetArguments(options.ssh);
    if (!target) {
        return passOn(target);
    }
    const QObject waiter;
    loop.await([&](const Done& done) {
        m_ways->tunnel.emplace(m_clock, *target, options.timeout);
        m_ways->tunnel->whenUp(&waiter, [&, done](const Result<int>& port) {
            if (!port) {
                ready = fail(Error::Kind::Unreachable, "Cannot open an SSH tunnel through {}: {}.",
                             options.ssh.destination, port.error().message);
            }
            done();
        });
    });
    return ready;
}

std::unique_ptr<Connection> SocketTransport::open(const Address& address) {
    Ways& ways = *m_ways;
    const Address reachable = reachableAddress(ways.options.map, address);
    std::string name = ways.options.tls.serverName;
    if (name.empty()) {
        const auto announced = ways.hostnames.find(address);
        name = announced != ways.hostnames.end() ? announced->second : address.host;
    }
    return std::make_unique<SocketConnection>(
        m_clock, Approach{reachable, reachable != address, ways.tunnel ? &*ways.tunnel : nullptr,
                          ways.tls ? &*ways.tls : nullptr, std::move(name), &ways.records[address]});
}

void SocketTransport::noteHostname(const Address& address, const std::string& hostname) {
    // A seed is always verified by the name that was typed.
    if (hostname.empty() || std::ranges::count(m_ways->seeds, address) > 0) {
        m_ways->hostnames.erase(address);
    } else {
        m_ways->hostnames[address] = hostname;
    }
}

DialStep SocketTransport::failedStep(const Address& address) const {
    return m_ways->records[address].failedAt;
}

} // namespace slotscope
