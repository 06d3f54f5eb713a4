#include "sim/connection.h"

#include "cluster/units.h"
#include "sim/commands/dispatch.h"
#include "sim/monitor_feed.h"

#include <deque>
#include <list>
#include <utility>

namespace slotscope::sim {
namespace {

constexpr Duration kStreamInterval = 10ms;

/// What is on the wire outlives the connection, as commands that were sent do.
class Wire : public std::enable_shared_from_this<Wire> {
public:
    Wire(World& world, Server* server) : m_world(world), m_server(server) {
        if (server != nullptr && server->state != Server::State::Killed) {
            m_restarts = server->restarts;
            m_session = openSession(world, *server);
        }
    }

    void send(const Pipeline& commands, Duration timeout, ReplyHandler onReplies) {
        m_waiting.push_back({std::move(onReplies), m_world.clock.after(timeout, [this, timeout] {
                                 close(fmt::format("no reply within {}", formatDuration(timeout)));
                             })});
        transmit(commands, [this](Replies replies) {
            const Exchange exchange = std::move(m_waiting.front());
            m_waiting.pop_front();
            exchange.onReplies(std::move(replies));
        });
    }

    void stream(const Command& command, StreamLimits limits, std::function<void(const Reply&)> onReply,
                std::function<void(Result<>)> onEnd) {
        m_stream = Stream{limits.bytes, std::move(onReply), std::move(onEnd),
                          m_world.clock.after(limits.duration, [this] { endStream(); })};
        transmit({command}, [this](const Replies& replies) { flow(replies); });
    }

    /// No handler runs after this.
    void abandon() {
        m_failure = Error{};
        m_waiting.clear();
        m_stream.reset();
        m_session.reset();
    }

private:
    struct Exchange {
        ReplyHandler onReplies;
        Timer deadline;
    };

    struct Stream {
        std::size_t bytesLeft = 0;
        std::function<void(const Reply&)> onReply;
        std::function<void(Result<>)> onEnd;
        Timer deadline;
        Timer next;
        bool complete = false;
    };

    /// One direction of the wire.
    struct Lane {
        TimePoint lastArrival;
        std::list<std::function<void()>> underWay;
    };

    using Arrival = std::function<void(Replies)>;

    bool severed() const {
        return m_server->state == Server::State::Killed || m_server->restarts != m_restarts;
    }

    // Nothing overtakes what went before it, even when the latency drops. A real clock moves on while a timer
    // is being set, so timers alone would not keep the order.
    void travel(Lane& lane, TimePoint departure, std::function<void()> arrive) {
        lane.lastArrival = std::max(lane.lastArrival, departure + m_world.roundTrip / 2);
        lane.underWay.push_back(std::move(arrive));
        m_world.later(lane.lastArrival - m_world.now(), [self = shared_from_this(), &lane] {
            const auto first = std::move(lane.underWay.front());
            lane.underWay.pop_front();
            first();
        });
    }

    void transmit(const Pipeline& commands, Arrival onArrival) {
        if (m_failure) {
            close({});
            return;
        }
        travel(m_requests, m_world.now(),
               [this, session = m_session, commands, onArrival = std::move(onArrival)] {
                   serve(session, commands, onArrival);
               });
    }

    void serve(const std::shared_ptr<Session>& session, const Pipeline& commands, const Arrival& onArrival) {
        const bool alive = session && !severed();
        if (!alive && (m_server == nullptr || !m_server->unreachable)) {
            const char* cause = session ? "the server closed the connection" : "connection refused";
            travel(m_replies, m_world.now(), [this, cause] { close(cause); });
        } else if (m_server->state == Server::State::Frozen || m_server->unreachable) {
            m_server->backlog.emplace_back([self = shared_from_this(), session, commands, onArrival] {
                self->serve(session, commands, onArrival);
            });
        } else {
            Replies replies = execute(m_world, *m_server, *session, commands);
            travel(m_replies, m_server->busyUntil,
                   [this, replies = std::make_shared<Replies>(std::move(replies)), onArrival] {
                       if (!m_failure) {
                           onArrival(std::move(*replies));
                       }
                   });
        }
    }

    void flow(const Replies& replies) {
        for (const Reply& reply : replies) {
            m_stream->onReply(reply);
            m_stream->bytesLeft -= std::min(m_stream->bytesLeft, wireBytes(reply));
            if (m_stream->bytesLeft == 0) {
                endStream();
                return;
            }
        }
        m_stream->next = m_world.clock.after(kStreamInterval, [this] {
            if (severed()) {
                close("the server closed the connection");
            } else if (!m_failure) {
                flow(m_server->unreachable ? Replies()
                                           : monitorFeed(m_world, *m_server, *m_session, kStreamInterval));
            }
        });
    }

    void endStream() {
        m_stream->complete = m_stream->complete || !m_failure;
        close("the stream has ended");
    }

    void close(std::string cause) {
        if (!m_failure) {
            m_failure = Error{Error::Kind::Unreachable, std::move(cause)};
            m_session.reset();
        }
        m_world.later({}, [self = shared_from_this()] { self->reportFailure(); });
    }

    void reportFailure() {
        while (!m_waiting.empty()) {
            const Exchange exchange = std::move(m_waiting.front());
            m_waiting.pop_front();
            exchange.onReplies(tl::unexpected(*m_failure));
        }
        if (m_stream) {
            const Stream ended = *std::exchange(m_stream, std::nullopt);
            ended.onEnd(ended.complete ? Result<>() : tl::unexpected(*m_failure));
        }
    }

    World& m_world;
    Server* m_server;
    int m_restarts = 0;
    std::shared_ptr<Session> m_session;
    Lane m_requests;
    Lane m_replies;
    std::deque<Exchange> m_waiting;
    std::optional<Stream> m_stream;
    std::optional<Error> m_failure;
};

class SimulatedConnection : public Connection {
public:
    explicit SimulatedConnection(std::shared_ptr<Wire> wire) : m_wire(std::move(wire)) {}
    ~SimulatedConnection() override { m_wire->abandon(); }

    void send(const Pipeline& commands, Duration timeout, ReplyHandler onReplies) override {
        m_wire->send(commands, timeout, std::move(onReplies));
    }

    void stream(const Command& command, StreamLimits limits, std::function<void(const Reply&)> onReply,
                std::function<void(Result<>)> onEnd) override {
        m_wire->stream(command, limits, std::move(onReply), std::move(onEnd));
    }

private:
    std::shared_ptr<Wire> m_wire;
};

} // namespace

std::unique_ptr<Connection> connectTo(World& world, const Address& address) {
    return std::make_unique<SimulatedConnection>(std::make_shared<Wire>(world, world.serverAt(address)));
}

} // namespace slotscope::sim
