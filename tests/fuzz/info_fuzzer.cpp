// Two replies to INFO, with a NUL between them.
#include "cluster/text.h"
#include "monitor/rates.h"
#include "store/snapshot.h"
#include "tests/fuzz/consumers.h"
#include "tests/fuzz/fuzzer.h"
#include "tests/fuzz/mutation.h"
#include "tests/support/made_state.h"

#include <cmath>

namespace slotscope {
namespace {

/// The first shard's primary and replica give the later reply, and the other shard's the earlier.
ClusterState stateWithReplies(const std::shared_ptr<const Info>& before,
                              const std::shared_ptr<const Info>& after, const std::optional<Rates>& rates) {
    static const ClusterState made = [] {
        MadeState cluster(2);
        cluster.slots = {};
        return cluster.build();
    }();
    ClusterState state = made;
    for (std::size_t index = 0; index < state.statuses.size(); ++index) {
        NodeStatus& status = state.statuses[index];
        status.lastInfo = index % 2 == 0 ? after : before;
        status.rates = rates ? std::make_shared<Rates>(*rates) : nullptr;
        status.slowLog = std::make_shared<std::vector<SlowCommand>>(1, SlowCommand{{}, 1s, "GET", "key", 0});
    }
    return state;
}

bool fuzzInfo(std::string_view input) {
    const auto before = std::make_shared<const Info>(std::string(takeUntil(input, '\0')));
    const auto after = std::make_shared<const Info>(std::string(input));
    const std::optional<Rates> rates = ratesBetween(*before, *after, 1s);
    for (const Figure figure : {after->keys(), after->keyMemory(), after->limitedMemory()}) {
        mustHold(!figure || std::isfinite(*figure));
    }
    if (rates) {
        for (const Figure rate : {Figure(rates->ops), Figure(rates->errors), Figure(rates->evictions),
                                  rates->hitRate, rates->cpu, rates->lookups, rates->replicationBytes}) {
            mustHold(!rate || (std::isfinite(*rate) && *rate >= 0));
        }
        mustHold(rates->hitRate <= 1);
    }
    const auto state = std::make_shared<ClusterState>(stateWithReplies(before, after, rates));
    showEverything({state});
    weighPlan({.steps = {FailoverStep{state->nodes()[2].ref(), state->nodes()[0].ref()}}}, *state);
    return rates.has_value();
}

std::vector<std::string> infoSeeds() {
    const auto reply = [](int second) {
        return fmt::format(
            "# "
            "Server\r\nredis_version:7.2.4\r\nvalkey_version:9.1.0\r\nrun_id:a\r\nserver_time_usec:{0}"
            "000000\r\n"
            "uptime_in_seconds:{0}\r\nconnected_clients:9\r\nmaxclients:10\r\nused_memory:{0}000000\r\n"
            "used_memory_rss:900000000\r\nmaxmemory:12000000\r\nmaxmemory_policy:noeviction\r\n"
            "total_system_memory:16000000\r\nlatest_fork_usec:900000\r\nevicted_keys:{0}\r\n"
            "keyspace_hits:{0}00\r\nkeyspace_misses:{0}\r\nrejected_connections:{0}\r\nrole:slave\r\n"
            "master_link_status:down\r\nmaster_link_down_since_seconds:{0}\r\nmaster_last_io_seconds_ago:"
            "1\r\n"
            "master_repl_offset:{0}000\r\nslave_repl_offset:{0}\r\nused_cpu_sys:{0}.5\r\nused_cpu_user:0."
            "5\r\n"
            "cmdstat_info:calls={0},usec=9\r\ncmdstat_get:calls={0}000,usec={0}000\r\n"
            "errorstat_MOVED:count={0}\r\nlatency_percentiles_usec_get:p50=1.0,p99=8.0,p99.9=9.5\r\n"
            "# Keyspace\r\ndb0:keys={0},expires=0\r\n",
            second);
    };
    const Observation recorded = readSnapshot(fixtureBytes("snapshot-v2.json"), "").value();
    const std::string real = recorded.state->statuses.front().lastInfo->text();
    return {reply(10) + '\0' + reply(11),
            real + '\0' + "cmdstat_get:calls=9,usec=9\r\n" +
                std::string(real).insert(real.find("cmdstat_info:calls=") + 19, "1")};
}

} // namespace

Fuzzer infoFuzzer() {
    return {"info", fuzzInfo, infoSeeds, mutateWords};
}

} // namespace slotscope
