#include "link/connection_trial.h"

#include "cluster/unreached.h"
#include "link/courier.h"
#include "link/permissions.h"
#include "link/socket_transport.h"
#include "link/thread_loop.h"
#include "link/tls.h"

#include <ranges>

namespace slotscope {
namespace {

using StepVerdict = ConnectionReport::Step::Verdict;

class Trial {
public:
    Trial(const std::vector<Address>& seeds, const LinkOptions& options, Access access)
        : m_access(options.profile.readOnly ? Access::ReadOnly : access),
          m_transport(std::make_unique<SocketTransport>(m_loop.clock())), m_network{m_loop, *m_transport,
                                                                                    seeds, options} {}
    ~Trial() {
        m_loop.run([this] { m_transport.reset(); });
    }

    ConnectionReport run() {
        if (const auto ready = m_transport->prepare(m_loop, m_network.seeds, m_network.options); !ready) {
            // A certificate that cannot be read stops it before anything is dialled.
            const bool tls = m_network.options.tls.enabled && !loadTls(m_network.options.tls);
            set(tls ? DialStep::Tls : DialStep::Ssh, StepVerdict::Failed, ready.error().message);
        } else {
            Courier courier(m_network, m_access);
            if (const auto view = reachSeed(courier)) {
                tryNodes(courier, *view);
            }
        }
        for (const auto& [step, detail] : passDetails()) {
            m_steps.try_emplace(step, ConnectionReport::Step{step});
        }
        std::ranges::copy(m_steps | std::views::values, std::back_inserter(m_report.steps));
        return m_report;
    }

private:
    /// The steps that apply, and what passing each one means.
    std::map<DialStep, std::string> passDetails() const {
        const LinkOptions& options = m_network.options;
        std::map<DialStep, std::string> details{
            {DialStep::Name, ""},
            {DialStep::Tcp, ""},
            {DialStep::Login, options.credentials.given() ? "" : "No password is needed."},
            {DialStep::ClusterMode, ""},
            {DialStep::Nodes, ""},
            {DialStep::Permissions, ""}};
        if (!options.ssh.destination.empty()) {
            details[DialStep::Ssh] = "";
        }
        if (options.tls.enabled) {
            details[DialStep::Tls] =
                options.tls.insecure ? "Encrypted, but the server was not verified." : "";
        }
        return details;
    }

    void set(DialStep step, StepVerdict verdict, std::string detail) {
        m_steps[step] = {step, verdict, std::move(detail)};
    }

    void passUpTo(DialStep end) {
        for (const auto& [step, detail] : passDetails()) {
            if (step < end) {
                set(step, StepVerdict::Passed, detail);
            }
        }
    }

    /// Of several seeds, the one that gets furthest counts.
    std::optional<NodesView> reachSeed(Courier& courier) {
        std::vector<Request> requests;
        requests.reserve(m_network.seeds.size());
        for (const Address& seed : m_network.seeds) {
            requests.push_back({{.address = seed}, {{"CLUSTER", "NODES"}}});
        }
        const auto results = courier.askAll(requests);
        std::pair<DialStep, std::string> furthest;
        std::optional<std::size_t> refused;
        for (std::size_t index = 0; index < results.size(); ++index) {
            const Address& seed = m_network.seeds[index];
            const auto view = results[index].and_then(
                [&](const Replies& replies) { return readView(replies.front(), seed); });
            if (view) {
                passUpTo(DialStep::Nodes);
                courier.await([&](LinkPool& links, const Done& done) {
                    links.linkTo({view->self}).prefer(seed);
                    done();
                });
                return *view;
            }
            DialStep step = results[index] ? DialStep::ClusterMode : DialStep::Login;
            if (!results[index] && view.error().kind != Error::Kind::Login) {
                m_loop.run([&] { step = m_transport->failedStep(seed); });
            } else if (results[index] && results[index]->front().isRefusal()) {
                refused = index;
                step = DialStep::Permissions;
            }
            furthest = std::max(furthest, {step, view.error().message});
        }
        passUpTo(std::min(furthest.first, DialStep::ClusterMode));
        set(furthest.first, StepVerdict::Failed, furthest.second);
        if (refused) {
            tryPermissions(courier, {{requests[*refused].node, std::nullopt}});
        }
        return std::nullopt;
    }

    void tryNodes(Courier& courier, const NodesView& view) {
        ClusterState state{.topology = std::make_shared<Topology>(view.nodes)};
        state.statuses.resize(state.nodes().size());
        std::vector<Request> requests;
        for (const Node& node : state.nodes() | std::views::filter(&Node::pollable)) {
            requests.push_back({node, {{"INFO", "server"}}});
        }
        auto results = courier.askAll(requests);
        Versions reached;
        std::string problem;
        for (std::size_t index = 0; index < results.size(); ++index) {
            const NodeRef& node = requests[index].node;
            NodeStatus& status = state.statuses.at(state.topology->find(node.id) - state.nodes().data());
            status.reach = results[index] ? NodeStatus::Reach::Up : NodeStatus::Reach::Down;
            if (!results[index]) {
                problem = status.problem = results[index].error().message;
            } else if (Reply& info = results[index]->front(); info.isError()) {
                reached.emplace_back(node, std::nullopt);
            } else {
                reached.emplace_back(node, Info(std::move(info.text)).version());
            }
        }
        std::string detail = fmt::format("{} of {} answer.", reached.size(), results.size());
        if (!problem.empty()) {
            const auto unreached = findUnreached(state);
            detail += " " + problem + (unreached ? " " + unreached->explanation : "");
        }
        set(DialStep::Nodes, problem.empty() ? StepVerdict::Passed : StepVerdict::Failed, detail);
        tryPermissions(courier, reached);
    }

    using Versions = std::vector<std::pair<NodeRef, std::optional<ServerVersion>>>;

    /// Users are kept by each node, so every one is asked.
    void tryPermissions(Courier& courier, const Versions& nodes) {
        std::vector<Request> requests;
        for (const auto& [node, version] : nodes) {
            requests.push_back({node});
            std::ranges::transform(permissionsFor(version, m_access),
                                   std::back_inserter(requests.back().commands), &Permission::trial);
        }
        const auto results = courier.askAll(requests);
        for (std::size_t index = 0; index < results.size(); ++index) {
            if (!results[index]) {
                set(DialStep::Permissions, StepVerdict::Failed, results[index].error().message);
                return;
            }
            const auto permissions = permissionsFor(nodes[index].second, m_access);
            for (std::size_t asked = 0; asked < permissions.size(); ++asked) {
                if (const Reply& reply = (*results[index])[asked]; reply.isRefusal()) {
                    noteMissing(permissions[asked], reply, nodes[index].first);
                }
            }
        }
        if (!m_report.missing.empty()) {
            set(DialStep::Permissions, StepVerdict::Failed,
                counted(std::ssize(m_report.missing), "command is", "commands are") + " refused.");
        } else if (!nodes.empty()) {
            set(DialStep::Permissions, StepVerdict::Passed,
                m_access == Access::Operate ? "Enough to monitor and to operate." : "Enough to monitor.");
        }
    }

    void noteMissing(const Permission& permission, const Reply& refusal, const NodeRef& node) {
        const std::string command = commandName(permission.trial);
        const std::string grant = grantFor(permission.trial, refusal);
        auto known = std::ranges::find_if(m_report.missing, [&](const auto& missing) {
            return missing.command == command && missing.grant == grant;
        });
        if (known == m_report.missing.end()) {
            known = m_report.missing.insert(known, {command, permission.feature, grant});
        }
        known->nodes.push_back(node.name());
    }

    Access m_access;
    ThreadLoop m_loop;
    std::unique_ptr<SocketTransport> m_transport;
    Network m_network;
    std::map<DialStep, ConnectionReport::Step> m_steps;
    ConnectionReport m_report;
};

} // namespace

ConnectionReport tryConnection(const std::vector<Address>& seeds, const LinkOptions& options, Access access) {
    return Trial(seeds, options, access).run();
}

} // namespace slotscope
