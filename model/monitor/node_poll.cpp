#include "monitor/node_poll.h"

#include "cluster/command_kind.h"
#include "cluster/text.h"
#include "link/link_pool.h"
#include "link/reply_shape.h"
#include "monitor/atomic_jobs.h"
#include "monitor/rates.h"

#include <spdlog/spdlog.h>

#include <ranges>

namespace slotscope {
namespace {

constexpr Duration kSlowLogInterval = 5s;
constexpr Duration kSettingsInterval = 30s;
// About what a laptop takes to find its network again.
constexpr Duration kLongestExcuse = 10s;
constexpr std::size_t kSlowLogEntries = 128;
// By name, so that no password can come back. Redis 6.2 takes one name at a time.
constexpr std::array kSettingNames{"appendfsync",
                                   "cluster-allow-replica-migration",
                                   "cluster-node-timeout",
                                   "cluster-require-full-coverage",
                                   "min-replicas-to-write",
                                   "save",
                                   "slowlog-log-slower-than",
                                   "slowlog-max-len"};

/// A slow log has a command as it was typed, and the name of a renamed one is a secret. INFO has true names.
std::string nameToKeep(const std::string& typed, const Info* info) {
    // INFO forgets what ran before its counters were reset.
    constexpr std::array<std::string_view, 9> others{"eval", "evalsha", "fcall",  "exec",   "debug",
                                                     "save", "bgsave",  "script", "publish"};
    const bool known = commandKind(typed) != CommandKind::Other || std::ranges::count(others, typed) > 0 ||
                       (info != nullptr && (!info->field("cmdstat_" + typed).empty() ||
                                            !info->fieldsUnder("cmdstat_" + typed + "|").empty()));
    return known ? printable(typed) : "(renamed)";
}

std::vector<SlowCommand> readSlowLog(const Reply& reply, const Info* info) {
    std::vector<SlowCommand> log;
    for (const Reply& entry : reply.elements | std::views::take(kSlowLogEntries)) {
        if (!fits(entry[1], ReplyShape::Count) || !fits(entry[2], ReplyShape::Count) ||
            entry[3].elements.empty()) {
            continue;
        }
        Command words;
        std::ranges::transform(entry[3].elements, std::back_inserter(words), &Reply::text);
        // Any other argument can be a value or a secret.
        const std::string* key = firstKey(words);
        log.push_back({TimePoint(std::chrono::seconds(static_cast<std::uint32_t>(entry[1].integer))),
                       Duration(entry[2].integer), nameToKeep(lowerCase(entry[3][0].text), info),
                       key != nullptr ? *key : "",
                       key != nullptr ? std::optional(keySlot(*key)) : std::nullopt});
    }
    return log;
}

} // namespace

Pipeline NodePoll::begin(TimePoint now, Wishes wishes, std::int64_t scansSent) {
    m_ownScans = scansSent - std::exchange(m_scansSent, scansSent);
    m_sent = now;
    m_asked = {wishes.detail ? Command{"INFO", "all"} : Command{"INFO"}};
    if (wishes.view) {
        m_asked.push_back({"CLUSTER", "NODES"});
    }
    const bool slowPoll = wishes.detail && now >= m_slowLogDue;
    if (slowPoll || wishes.slowLog) {
        m_slowLogDue = now + kSlowLogInterval;
        m_asked.push_back({"SLOWLOG", "GET", std::to_string(kSlowLogEntries)});
    }
    if (wishes.detail && now >= m_settingsDue) {
        m_settingsDue = now + kSettingsInterval;
        for (const char* name : kSettingNames) {
            m_asked.push_back({"CONFIG", "GET", name});
        }
    }
    // The list keeps a thousand finished jobs, so it is read often only while one runs.
    if (const Info* info = m_status.info(); info != nullptr &&
                                            (slowPoll || wishes.jobs || !m_status.runningJobs.empty()) &&
                                            info->version().hasAtomicMigration()) {
        m_asked.push_back(listJobsCommand(info->version().product));
    }
    std::erase_if(m_asked,
                  [this](const Command& command) { return m_refused.contains(commandName(command)); });
    if (m_asked.empty()) {
        m_asked.push_back({"CLUSTER", "MYID"}); // any reply shows that it is alive
    }
    return m_asked;
}

std::optional<NodesView> NodePoll::finish(TimePoint now, const NodeRef& node, Result<Replies> replies) {
    const TimePoint sent = *std::exchange(m_sent, std::nullopt);
    if (sent < m_wokeAt || (!replies && sent < m_excusedUntil)) {
        m_settingsDue = {};
        return std::nullopt;
    }
    if (!replies) {
        if (m_status.reach != NodeStatus::Reach::Down) {
            spdlog::warn("{}", replies.error().message);
        }
        m_status.reach = NodeStatus::Reach::Down;
        m_status.problem = replies.error().message;
        m_status.roundTrip.reset();
        m_status.rates.reset();
        m_status.runningJobs.clear();
        m_refused.clear(); // it may come back with other settings
        m_settingsDue = {};
        return std::nullopt;
    }
    std::optional<NodesView> view;
    Settings settings;
    for (std::size_t index = 0; index < m_asked.size(); ++index) {
        const std::string name = commandName(m_asked[index]);
        Reply& reply = (*replies)[index];
        if (reply.isRefusal() && m_refused.insert(name).second) {
            spdlog::warn("{} refused {}: {}", node.name(), name, reply.text);
        }
        if (name == "INFO") {
            takeInfo(now, std::move(reply));
        } else if (name == "SLOWLOG GET" && reply.isArray()) {
            m_status.slowLog =
                std::make_shared<std::vector<SlowCommand>>(readSlowLog(reply, m_status.lastInfo.get()));
        } else if (name == "CONFIG GET" && reply.elements.size() == 2) {
            settings[m_asked[index][2]] = printable(reply[1].text);
        } else if (name == "CLUSTER MIGRATION" || name == "CLUSTER GETSLOTMIGRATIONS") {
            m_status.runningJobs = readJobs(reply);
            std::erase_if(m_status.runningJobs,
                          [](const AtomicJob& job) { return job.state != AtomicJob::State::Running; });
        } else if (name == "CLUSTER NODES") {
            if (auto read = readView(reply, node.address)) {
                view = std::move(*read);
            }
        }
    }
    if (!settings.empty()) {
        m_status.settings = std::make_shared<Settings>(std::move(settings));
    }
    m_status.reach = NodeStatus::Reach::Up;
    m_status.roundTrip = now - sent;
    m_status.quickestRoundTrip =
        m_status.lastSeen ? std::min(m_status.quickestRoundTrip, now - sent) : now - sent;
    m_status.lastSeen = now;
    m_excusedUntil = {};
    return view;
}

void NodePoll::wake(TimePoint now, Duration slept) {
    m_wokeAt = now;
    m_excusedUntil = now + std::min(slept, kLongestExcuse);
    if (m_status.up()) {
        m_status.reach = NodeStatus::Reach::Waiting;
        m_status.roundTrip.reset();
        m_status.rates.reset();
        m_status.runningJobs.clear();
    }
}

void NodePoll::takeInfo(TimePoint now, Reply reply) {
    const auto before = std::exchange(m_status.lastInfo, nullptr);
    m_status.rates.reset();
    if (reply.isError()) {
        m_status.problem = "INFO was refused: " + reply.text;
        return;
    }
    auto info = std::make_shared<Info>(std::move(reply.text));
    if (info->field("run_id").empty() && !info->usedMemory()) {
        m_status.problem = "Its reply to INFO holds no figures.";
        return;
    }
    // A replica loads on each full sync, which its link shows.
    const bool loading = info->number("loading") == 1 && info->field("role") == "master";
    m_status.problem = loading ? "It is loading its data from disk." : "";
    m_status.lastInfo = std::move(info);
    if (before && m_status.up()) {
        if (auto rates = ratesBetween(*before, *m_status.lastInfo, now - *m_status.lastSeen, m_ownScans)) {
            m_status.rates = std::make_shared<Rates>(std::move(*rates));
        }
    }
}

NodeStatus NodePoll::status(TimePoint now) const {
    // A distant node is always late for its round, and that is no fault.
    const Duration patience = std::max<Duration>(350ms, 3 * m_status.quickestRoundTrip);
    NodeStatus status = m_status;
    if (status.up() && m_sent && now - *m_sent >= patience) {
        status.problem = "No reply for " + formatDuration(now - *m_sent) + ".";
        status.rates.reset();
        status.roundTrip.reset();
    }
    return status;
}

} // namespace slotscope
