#include "link/courier.h"

#include "cluster/units.h"

#include <algorithm>

namespace slotscope {

Courier::Courier(const Network& network, Access access, std::string clientName)
    : m_network(network), m_links(std::make_unique<LinkPool>(network, access, std::move(clientName))) {
    if (access != Access::ReadOnly) {
        // With the heartbeat's three, short of the ten seconds after which another applier may take over.
        constexpr Duration longestAbsence = 5s;
        network.loop.run([&] {
            m_sleepWatch.emplace(m_links->clock(), longestAbsence,
                                 [this](Duration slept) { m_slept += slept; });
        });
    }
}

Courier::~Courier() {
    m_network.loop.run([this] {
        m_heartbeat = {};
        m_sleepWatch.reset();
        m_links.reset();
    });
}

std::optional<Error> Courier::objectionTo(const Request& request) {
    if (m_sleepWatch) {
        m_sleepWatch->check();
    }
    if (m_slept == Duration::zero() || std::ranges::all_of(request.commands, isReadOnly)) {
        return std::nullopt;
    }
    return Error{Error::Kind::Refused,
                 fmt::format("Slotscope was asleep or stopped for {}, so its checks no longer hold.",
                             formatDuration(m_slept))};
}

std::vector<Result<Replies>> Courier::askAll(std::vector<Request> requests, Pace pace) {
    std::vector<Result<Replies>> results(requests.size());
    if (requests.empty()) {
        return results;
    }
    std::size_t sent = 0;
    std::size_t answered = 0;
    std::optional<Timer> gap;
    Done finished;
    const std::function<void()> sendMore = [&] {
        while (sent < requests.size() && sent - answered < pace.mostInFlight && !gap) {
            if (const auto objection = objectionTo(requests[sent])) {
                std::fill(results.begin() + static_cast<std::ptrdiff_t>(sent), results.end(),
                          tl::unexpected(*objection));
                answered += requests.size() - sent;
                sent = requests.size();
                if (answered == results.size()) {
                    std::exchange(finished, {})();
                }
                return;
            }
            m_links->send(std::move(requests[sent]), [&, index = sent](Result<Replies> replies) {
                if (pace.stopOnError &&
                    (!replies || std::ranges::count(*replies, Reply::Type::Error, &Reply::type) > 0)) {
                    requests.resize(sent);
                    results.resize(sent);
                    gap.reset();
                }
                results[index] = std::move(replies);
                if (++answered == results.size()) {
                    std::exchange(finished, {})();
                } else {
                    sendMore();
                }
            });
            if (++sent < requests.size() && pace.spacing > Duration::zero()) {
                gap = m_links->clock().after(pace.spacing, [&] {
                    gap.reset();
                    sendMore();
                });
            }
        }
    };
    m_network.loop.await([&](Done done) {
        finished = std::move(done);
        sendMore();
    });
    return results;
}

Result<Replies> Courier::ask(Request request) {
    std::vector<Request> one;
    one.push_back(std::move(request));
    return std::move(askAll(std::move(one)).front());
}

Result<NodesView> Courier::discover() {
    Result<NodesView> result;
    await([&](LinkPool& links, const Done& done) {
        links.discover([&, done](Result<NodesView> view) {
            result = std::move(view);
            done();
        });
    });
    return result;
}

void Courier::keepAlive(std::vector<NodeRef> nodes) {
    m_network.loop.run([&] {
        m_keptAlive = std::move(nodes);
        beat();
    });
}

void Courier::beat() {
    m_heartbeat = m_links->clock().after(3s, [this] {
        for (const NodeRef& node : m_keptAlive) {
            // Behind other work, its timeout would cut that work's connection.
            if (m_links->idle(node.id)) {
                m_links->send({.node = node, .commands = {{"CLUSTER", "MYID"}}, .timeout = 1min},
                              [](const Result<Replies>&) {});
            }
        }
        beat();
    });
}

void Courier::pause(Duration duration) {
    Timer timer;
    await([&](LinkPool& links, const Done& done) {
        timer = links.clock().after(duration, [&timer, done] {
            timer = {}; // here, because timers belong to the loop
            done();
        });
    });
}

void Courier::await(const std::function<void(LinkPool&, Done)>& start) {
    m_network.loop.await([&](Done done) { start(*m_links, std::move(done)); });
}

Result<Replies> withoutErrors(Result<Replies> replies, const NodeRef& node, std::string_view what) {
    if (replies) {
        const auto error = std::ranges::find(*replies, Reply::Type::Error, &Reply::type);
        if (error != replies->end()) {
            return fail(error->isRefusal() ? Error::Kind::Denied : Error::Kind::Refused,
                        "{} refused {}: {}{}", node.name(), what, error->text,
                        error->text.ends_with('.') ? "" : ".");
        }
    }
    return replies;
}

} // namespace slotscope
