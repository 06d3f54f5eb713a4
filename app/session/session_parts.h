#pragma once

#include "app/session/session.h"
#include "monitor/inspector.h"
#include "monitor/monitor.h"
#include "sim/paced_loop.h"
#include "store/history/recording.h"

#include <QTemporaryDir>
#include <mutex>

namespace slotscope {

/// What a session holds, and how each kind of target is opened. For the session's own files alone.
struct Session::Parts {
    explicit Parts(bool withPast);
    ~Parts();

    Result<> connect(const FileTarget& file);
    Result<> connect(const PastedTarget& pasted);
    Result<> connect(const LiveTarget& live);
    Result<> connect(const TwinTarget& twin);
    Result<> connect(const Scenario& scenario);
    Result<> adopt(const Result<Observation>& loaded);
    Result<> join(std::vector<Address> seeds, const LinkOptions& options, Origin origin);

    void remember(std::shared_ptr<const Topology> topology);
    Network knownNetwork();

    /// A simulated cluster's journal, history, labels and mutes end with it.
    std::filesystem::path journalFolder() const;
    std::filesystem::path historyFolder() const;
    std::filesystem::path settingsFile(const char* name) const;

    bool hasPast;
    PacedLoop loop;
    std::optional<Observation> snapshot;
    std::unique_ptr<Transport> transport;
    Simulator* simulator = nullptr;
    std::optional<QTemporaryDir> scratch;
    std::optional<Network> network;
    std::unique_ptr<Monitor> monitor;

    std::mutex historyMutex;
    std::shared_ptr<Recording> recording;
    std::shared_ptr<const History> history;

    std::mutex inspectionMutex;
    std::optional<Courier> courier;
    std::optional<Inspector> inspector;

    std::mutex knownMutex;
    std::shared_ptr<const Topology> known;
    std::shared_ptr<const Labels> labels;
    MutedCodes muted; ///< on the I/O thread, once open
};

} // namespace slotscope
