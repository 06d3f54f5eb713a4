#include "cluster/command_kind.h"

#include "cluster/info.h"
#include "cluster/text.h"

#include <algorithm>
#include <unordered_map>

namespace slotscope {
namespace {

// The commands that Redis 8.8 and Valkey 9.1 flag `readonly` and `write`; a live test compares them.
constexpr std::string_view kReadCommands =
    "VCARD VDIM VEMB VGETATTR VINFO VISMEMBER VLINKS VRANDMEMBER VRANGE VSIM arcount arget argetrange "
    "argrep arinfo arlastitems arlen armget arnext arop arscan bitcount bitfield_ro bitpos clusterscan "
    "dbsize digest dump eval_ro evalsha_ro exists expiretime fcall_ro geodist geohash geopos georadius_ro "
    "georadiusbymember_ro geosearch get getbit getrange hexists hexpiretime hget hgetall hkeys hlen hmget "
    "hpexpiretime hpttl hrandfield hscan hstralgo strlen httl hvals keys lcs lindex llen lpos lrange mget "
    "object "
    "pexpiretime pfcount pttl randomkey scan scard sdiff sinter sintercard sismember smembers smismember "
    "sort_ro srandmember sscan strlen substr sunion touch ttl type xinfo xlen xpending xrange xread "
    "xrevrange zcard zcount zdiff zinter zintercard zlexcount zmscore zrandmember zrange zrangebylex "
    "zrangebyscore zrank zrevrange zrevrangebylex zrevrangebyscore zrevrank zscan zscore zunion ";

constexpr std::string_view kWriteCommands =
    "VADD VREM VSETATTR append ardel ardelrange arinsert armset arring arseek arset bitfield bitop blmove "
    "blmpop blpop brpop brpoplpush bzmpop bzpopmax bzpopmin copy decr decrby del delex delifeq expire "
    "expireat flushall flushdb geoadd georadius georadiusbymember geosearchstore getdel getex getset hdel "
    "hexpire hexpireat hgetdel hgetex hincrby hincrbyfloat hmset hpersist hpexpire hpexpireat hset hsetex "
    "hsetnx incr incrby incrbyfloat increx linsert lmove lmpop lpop lpush lpushx lrem lset ltrim move "
    "mset msetex msetnx persist pexpire pexpireat pfadd pfmerge psetex rename renamenx restore rpop "
    "rpoplpush rpush rpushx sadd sdiffstore set setbit setex setnx setrange sinterstore smove sort spop "
    "srem sunionstore swapdb unlink xack xackdel xadd xautoclaim xcfgset xclaim xdel xdelex xgroup "
    "xidmprecord xnack xreadgroup xsetid xtrim zadd zdiffstore zincrby zinterstore zmpop zpopmax zpopmin "
    "zrangestore zrem zremrangebylex zremrangebyrank zremrangebyscore zunionstore ";

constexpr std::string_view kHousekeepingCommands = "acl auth client cluster command config info memory "
                                                   "migrate monitor psync replconf restore-asking slowlog "
                                                   "trimslots";

} // namespace

CommandKind commandKind(std::string_view name) {
    static const auto kinds = [] {
        std::unordered_map<std::string_view, CommandKind> table;
        for (auto [names, kind] : {std::pair{kReadCommands, CommandKind::Read},
                                   {kWriteCommands, CommandKind::Write},
                                   {kHousekeepingCommands, CommandKind::Housekeeping}}) {
            while (!names.empty()) {
                table.emplace(takeUntil(names, ' '), kind);
            }
        }
        return table;
    }();
    // Clients, never Slotscope, ask for the slot map with these, and a storm of them is worth seeing.
    if (name == "cluster|slots" || name == "cluster|shards") {
        return CommandKind::Other;
    }
    const auto found = kinds.find(takeUntil(name, '|'));
    return found == kinds.end() ? CommandKind::Other : found->second;
}

bool hasServedReads(const Info& info) {
    const auto commands = info.fieldsUnder("cmdstat_");
    return commands.empty() || std::ranges::any_of(commands, [](const Info::Field& command) {
               return commandKind(command.name) == CommandKind::Read;
           });
}

} // namespace slotscope
