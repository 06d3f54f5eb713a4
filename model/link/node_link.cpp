#include "link/node_link.h"

#include "cluster/text.h"

#include <algorithm>
#include <stdexcept>

namespace slotscope {
namespace {

void redact(Reply& error, const std::string& password) {
    // An unknown command's arguments are echoed cut short, so searching for the whole password is not enough.
    error.text.resize(std::min(error.text.size(), error.text.find(", with args beginning with")));
    // Servers quote what they echo. Elsewhere a match is their own wording, which callers rely on.
    for (const char quote : {'\'', '`'}) {
        if (const auto at = error.text.find(quote + password + quote);
            !password.empty() && at != std::string::npos) {
            error.text.replace(at + 1, password.size(), "***");
        }
    }
    constexpr std::size_t longest = 1000;
    error.text = printable(std::string_view(error.text).substr(0, longest));
}

Error unreachable(const NodeRef& node, const Error& cause) {
    return {Error::Kind::Unreachable, fmt::format("Cannot reach {}: {}.", node.name(), cause.message)};
}

} // namespace

NodeLink::NodeLink(const Network& network, Access access, std::string clientName)
    : m_network(network), m_access(network.origin.readOnly ? Access::ReadOnly : access),
      m_clientName(std::move(clientName)) {}

void NodeLink::send(Request request, ReplyHandler onReplies) {
    const auto change = std::ranges::find_if_not(request.commands, isReadOnly);
    if (change != request.commands.end() && m_access == Access::ReadOnly) {
        throw std::logic_error(commandName(*change) + " is not on the read-only allow-list");
    }
    if (Clock& clock = m_network.loop.clock();
        m_loginRefusal && (clock.now() < m_nextLogin || (!m_connection && !m_held.empty()))) {
        m_held.emplace_back(std::move(request), std::move(onReplies));
        m_refusalDelivery = clock.after({}, [this] { failAll(*m_loginRefusal); });
        return;
    }
    // Reads can travel with the greeting, but a change must not reach a stranger at a reused address.
    if (m_stage == Stage::Ready || (change == request.commands.end() && m_held.empty())) {
        transmit(std::move(request), std::move(onReplies));
        return;
    }
    const NodeRef node = request.node;
    m_held.emplace_back(std::move(request), std::move(onReplies));
    if (m_stage == Stage::New) {
        transmit({node}, [](const Result<Replies>&) {});
    }
}

void NodeLink::stream(const NodeRef& node, const Command& command, StreamLimits limits,
                      const std::function<void(const Reply&)>& onReply,
                      const std::function<void(Result<>)>& onEnd) {
    if (m_access == Access::ReadOnly) {
        throw std::logic_error("Looking never starts a stream");
    }
    send({node}, [=, this](const Result<Replies>& greeted) {
        if (!greeted) {
            onEnd(passOn(greeted));
            return;
        }
        m_connection->stream(command, limits, onReply, [this, node, onEnd](const Result<>& ended) {
            m_connection.reset();
            m_stage = Stage::New;
            onEnd(ended.map_error([&](const Error& cause) { return unreachable(node, cause); }));
        });
    });
}

Pipeline NodeLink::greeting(const NodeRef& node) const {
    Pipeline commands;
    if (const Credentials& login = m_network.options.credentials; login.given()) {
        commands.push_back({"AUTH", login.user, login.password});
    }
    if (m_mayName) {
        commands.push_back({"CLIENT", "SETNAME", m_clientName});
    }
    if (m_mayAskId && !node.id.empty()) {
        commands.push_back({"CLUSTER", "MYID"});
    }
    return commands;
}

void NodeLink::transmit(Request request, ReplyHandler onReplies) {
    if (!m_connection) {
        m_connection = m_network.transport.open(m_route && !m_routeFailed ? *m_route : request.node.address);
    }
    Pipeline commands = m_stage == Stage::New ? greeting(request.node) : Pipeline();
    m_scansSent +=
        std::ranges::count_if(request.commands, [](const Command& command) { return command[0] == "SCAN"; });
    m_waiting.push_back(
        {request.node, std::move(onReplies), m_stage == Stage::New, commands.size(), request.database != 0});
    m_stage = std::max(m_stage, Stage::Greeting);
    if (request.database != 0) {
        commands.push_back({"SELECT", std::to_string(request.database)});
        request.commands.push_back({"SELECT", "0"});
    }
    request.commands.insert(request.commands.begin(), commands.begin(), commands.end());
    std::ranges::transform(request.commands, std::back_inserter(m_waiting.back().shapes), shapeOf);
    if (const TlsOptions& tls = m_network.options.tls; tls.enabled && tls.serverName.empty()) {
        const auto listing = std::ranges::find(request.commands, Command{"CLUSTER", "NODES"});
        if (listing != request.commands.end()) {
            m_waiting.back().nodeList = listing - request.commands.begin();
        }
    }
    m_connection->send(request.commands, request.timeout.value_or(m_network.options.timeout),
                       [this](Result<Replies> replies) { receive(std::move(replies)); });
}

Result<bool> NodeLink::judgeGreeting(const NodeRef& node, std::span<const Reply> replies) {
    bool settled = true;
    const Pipeline commands = greeting(node);
    for (std::size_t index = 0; index < replies.size(); ++index) {
        const Reply& reply = replies[index];
        if (commands[index][0] == "AUTH" && reply.isError() && !reply.isError("ERR max number")) {
            // The user is not named, as redis-cli takes a lone word in a URL for the password.
            return fail(Error::Kind::Login, "{} refused the login: check the user name and the password.",
                        node.name());
        }
        if (commands[index][0] == "CLIENT") {
            m_mayName = !reply.isRefusal();
        } else if (commands[index][0] == "CLUSTER") {
            m_mayAskId = !reply.isRefusal();
            if (!reply.isError() && reply.text != node.id) {
                return fail(Error::Kind::Unreachable, "Another node now answers at {}.", node.name());
            }
            settled = !m_mayAskId || !reply.isError();
            if (!settled && !m_held.empty()) {
                return refuse("{} cannot confirm its id: {}", node.name(), reply.text);
            }
        }
    }
    return settled;
}

void NodeLink::receive(Result<Replies> replies) {
    const NodeRef node = m_waiting.front().node;
    if (!replies) {
        failAll(unreachable(node, replies.error()));
        return;
    }
    for (std::size_t index = 0; index < replies->size(); ++index) {
        Reply& reply = (*replies)[index];
        if (!fits(reply, m_waiting.front().shapes[index])) {
            reply = Reply::error("its reply makes no sense for this command");
        }
        if (reply.isError("NOAUTH") && !m_network.options.credentials.given()) {
            noteLoginRefused({Error::Kind::Login, fmt::format("{} requires a password.", node.name())});
            failAll(*m_loginRefusal);
            return;
        }
        if (reply.isError()) {
            redact(reply, m_network.options.credentials.password);
        }
    }
    const std::size_t greetingLength = m_waiting.front().greetingLength;
    const Result<bool> welcome = judgeGreeting(node, std::span(*replies).first(greetingLength));
    if (!welcome) {
        if (welcome.error().kind == Error::Kind::Login) {
            noteLoginRefused(welcome.error());
        }
        failAll(welcome.error());
        return;
    }
    if (const auto nodeList = m_waiting.front().nodeList) {
        noteHostnames((*replies)[*nodeList]);
    }
    replies->erase(replies->begin(), replies->begin() + static_cast<std::ptrdiff_t>(greetingLength));

    const Waiting waiting = std::move(m_waiting.front());
    m_waiting.pop_front();
    if (waiting.selects && replies->front().isError()) {
        replies = refuse("{} refused SELECT: {}", node.name(), replies->front().text);
    } else if (waiting.selects) {
        replies->erase(replies->begin());
        replies->pop_back();
    }
    m_loginRefusal.reset();
    m_loginPause = {};
    if (waiting.greets) {
        m_stage = *welcome ? Stage::Ready : Stage::New;
        releaseHeld();
    }
    waiting.onReplies(std::move(replies));
}

void NodeLink::noteHostnames(const Reply& nodeList) const {
    if (const auto view = parseNodes(nodeList.text)) {
        for (const Node& node : view->nodes) {
            m_network.transport.noteHostname(node.address, node.hostname);
        }
    }
}

void NodeLink::releaseHeld() {
    for (auto& [request, onReplies] : std::exchange(m_held, {})) {
        transmit(std::move(request), std::move(onReplies));
    }
}

// Each refusal counts as an error on the server, and is an entry in its ACL LOG.
void NodeLink::noteLoginRefused(const Error& error) {
    m_loginRefusal = error;
    m_loginPause = std::clamp<Duration>(2 * m_loginPause, 2s, 1min);
    m_nextLogin = m_network.loop.clock().now() + m_loginPause;
}

void NodeLink::failAll(const Error& error) {
    m_connection.reset();
    // A link that never came up takes turns between the address that once worked and the announced one.
    m_routeFailed =
        m_stage == Stage::Ready || error.kind == Error::Kind::Login ? m_routeFailed : !m_routeFailed;
    m_stage = Stage::New;
    const auto waiting = std::exchange(m_waiting, {});
    const auto held = std::exchange(m_held, {});
    for (const Waiting& exchange : waiting) {
        exchange.onReplies(tl::unexpected(error));
    }
    for (const auto& [request, onReplies] : held) {
        onReplies(tl::unexpected(error));
    }
}

} // namespace slotscope
