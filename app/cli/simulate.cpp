#include "app/cli/command.h"
#include "sim/served_cluster.h"

#include <QEventLoop>

namespace slotscope {
namespace {

class SimulateCommand : public CliCommand {
    Arguments declare(Arguments& parent) override {
        Arguments arguments =
            parent.subcommand("simulate", "Serve a simulated cluster on 127.0.0.1, until it is interrupted");
        arguments.required("SCENARIO", m_scenario, "A built-in scenario, such as feature-store");
        arguments.number("--port", m_port, 1, 65'535, "The first node's port; the others follow (required)");
        arguments.number("--seed", m_seed, 0, INT_MAX,
                         "The same seed gives the same ids and keys (default 1)");
        return arguments;
    }

    Result<ExitStatus> run(Console& console) override {
        if (m_port == 0) {
            return badInput("Give the first port, as in: simulate feature-store --port 7000");
        }
        const auto cluster = loadScenario(m_scenario).and_then([&](const Scenario& scenario) {
            return ServedCluster::start(scenario, m_port, m_seed);
        });
        if (!cluster) {
            return passOn(cluster);
        }
        const auto span = [](const std::vector<Address>& addresses, std::string_view noun) {
            return fmt::format("{} on {}-{}", counted(std::ssize(addresses), noun),
                               addresses.front().toString(), addresses.back().port);
        };
        const Simulator& simulator = (*cluster)->simulator();
        const std::vector<Address> spares = simulator.spareAddresses();
        console.out << "ready: " << span(simulator.addresses(), "node")
                    << (spares.empty() ? "" : ", " + span(spares, "spare node")) << '\n'
                    << std::flush;
        QEventLoop().exec();
        return ExitStatus::Done;
    }

    std::string m_scenario;
    int m_port = 0;
    int m_seed = 1;
};

} // namespace

std::unique_ptr<CliCommand> makeSimulateCommand() {
    return std::make_unique<SimulateCommand>();
}

} // namespace slotscope
