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
    "hpexpiretime hpttl hrandfield hscan hstrlen stralgo httl hvals keys lcs lindex llen lpos lrange mget "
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

constexpr std::string_view kHousekeepingCommands =
    "acl auth client cluster command config info memory "
    "migrate monitor object psync replconf restore-asking slowlog "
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

const std::string* firstKey(std::span<const std::string> words) {
    static const std::unordered_map<std::string, std::size_t> unusualPositions{
        {"dbsize", 0},  {"flushall", 0}, {"flushdb", 0}, {"keys", 0},       {"randomkey", 0},
        {"scan", 0},    {"swapdb", 0},   {"eval_ro", 0}, {"evalsha_ro", 0}, {"fcall_ro", 0},
        {"stralgo", 0}, {"bitop", 2},    {"lmpop", 2},   {"msetex", 2},     {"sintercard", 2},
        {"xgroup", 2},  {"xinfo", 2},    {"zdiff", 2},   {"zinter", 2},     {"zintercard", 2},
        {"zmpop", 2},   {"zunion", 2},   {"blmpop", 3},  {"bzmpop", 3}};
    const std::string name = words.empty() ? "" : lowerCase(words.front());
    const auto unusual = unusualPositions.find(name);
    std::size_t position = unusual == unusualPositions.end() ? 1 : unusual->second;
    if (name.starts_with("xread")) {
        position = std::ranges::find(words, "streams", lowerCase) - words.begin() + 1;
    }
    const bool keyed = commandKind(name) == CommandKind::Read || commandKind(name) == CommandKind::Write;
    return keyed && position > 0 && position < words.size() ? &words[position] : nullptr;
}

bool hasServedReads(const Info& info) {
    const auto commands = info.fieldsUnder("cmdstat_");
    return commands.empty() || std::ranges::any_of(commands, [](const Info::Field& command) {
               return commandKind(command.name) == CommandKind::Read;
           });
}

} // namespace slotscope
