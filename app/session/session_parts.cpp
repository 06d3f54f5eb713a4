#include "app/session/session_parts.h"

#include "app/session/demo_past.h"
#include "app/session/saved_connections.h"
#include "app/session/state_folder.h"
#include "link/socket_transport.h"
#include "sim/simulator.h"
#include "store/labels_file.h"
#include "store/mutes_file.h"
#include "store/snapshot.h"

#include <QStandardPaths>

namespace slotscope {
namespace {

constexpr std::size_t kDemoSeeds = 6;

} // namespace

Session::Parts::Parts(bool withPast) : hasPast(withPast), loop(withPast ? kDemoPast : Duration::zero()) {}

Session::Parts::~Parts() {
    inspector.reset();
    courier.reset();
    loop.run([this] {
        monitor.reset();
        transport.reset();
    });
    if (scratch && recording) {
        recording->discard();
    }
}

Result<> Session::Parts::connect(const FileTarget& file) {
    if (!History::isDatabase(file.path)) {
        return adopt(loadSnapshot(file.path));
    }
    history = std::make_shared<History>(file.path);
    return adopt(history->overview({}, 1).and_then([&](const HistoryOverview& all) {
        return history->at(all.spans.empty() ? TimePoint() : all.spans.back().to);
    }));
}

Result<> Session::Parts::connect(const PastedTarget& pasted) {
    return adopt(readSnapshot(pasted.text, "The pasted text"));
}

Result<> Session::Parts::adopt(const Result<Observation>& loaded) {
    return loaded.map([this](const Observation& observation) { snapshot = observation; });
}

Result<> Session::Parts::connect(const LiveTarget& live) {
    return withStoredPassword(live.link).and_then([&](const LinkOptions& link) {
        auto sockets = std::make_unique<SocketTransport>(loop.clock());
        const Result<> ready = sockets->prepare(loop, live.seeds, link);
        transport = std::move(sockets);
        return ready.and_then([&] { return join(live.seeds, link, originOf(live)); });
    });
}

Result<> Session::Parts::connect(const TwinTarget& twin) {
    return Session::open(*twin.original)
        .and_then([&](const std::shared_ptr<Session>& original) { return original->twin(twin.spareNodes); })
        .and_then([this](const Scenario& scenario) { return connect(scenario); });
}

Result<> Session::Parts::connect(const Scenario& scenario) {
    scratch.emplace();
    std::vector<Address> members;
    loop.run([&] {
        auto made = std::make_unique<Simulator>(loop.clock(), scenario);
        simulator = made.get();
        members = made->addresses();
        transport = std::move(made);
    });
    members.resize(std::min(members.size(), kDemoSeeds));
    return join(members, {}, {Origin::Kind::Simulated, scenario.name, true});
}

Result<> Session::Parts::join(std::vector<Address> seeds, const LinkOptions& options, Origin origin) {
    const auto stored = loadLabels(settingsFile("labels.json"));
    if (!stored) {
        return passOn(stored);
    }
    origin.labels = labels = std::make_shared<Labels>(*stored);
    network.emplace(Network{loop, *transport, std::move(seeds), options, std::move(origin)});
    courier.emplace(*network, Access::ReadOnly);
    inspector.emplace(*courier);
    return inspector->discover().and_then([this](const Topology& topology) {
        remember(std::make_shared<Topology>(topology));
        courier->await([this](LinkPool& links, const Done& done) {
            network->routes = links.routes();
            done();
        });
        return loadMutes(settingsFile("mutes.json"), topology).map([this](MutedCodes codes) {
            muted = std::move(codes);
        });
    });
}

void Session::Parts::remember(std::shared_ptr<const Topology> topology) {
    const std::scoped_lock lock(knownMutex);
    known = topology->nodes().empty() ? known : std::move(topology);
}

Network Session::Parts::knownNetwork() {
    const std::scoped_lock lock(knownMutex);
    Network current = *network;
    current.known = known;
    current.origin.labels = labels;
    return current;
}

std::filesystem::path Session::Parts::journalFolder() const {
    return scratch ? std::filesystem::path(scratch->path().toStdString()) : stateFolder();
}

std::filesystem::path Session::Parts::historyFolder() const {
    return journalFolder() / "history";
}

std::filesystem::path Session::Parts::settingsFile(const char* name) const {
    const QString folder =
        scratch ? scratch->path()
                : QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/slotscope";
    return (folder + "/" + name).toStdString();
}

} // namespace slotscope
