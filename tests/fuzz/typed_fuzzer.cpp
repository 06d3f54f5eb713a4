// What a user types: targets, slot ranges, addresses, address maps and times.
#include "app/session/target.h"
#include "cluster/slot_set.h"
#include "link/address_map.h"
#include "store/times.h"
#include "tests/fuzz/fuzzer.h"

namespace slotscope {
namespace {

bool checkSlotRanges(std::string_view input) {
    const auto slots = SlotSet::parse(input);
    if (slots) {
        mustHold(SlotSet::parse(slots->toString()) == *slots);
        const SlotSet rest = SlotSet::all() - *slots;
        mustHold(rest.size() + slots->size() == kSlotCount && (rest & *slots).empty() &&
                 (rest | *slots) == SlotSet::all());
        slots->brief();
    }
    return slots.has_value();
}

bool checkTarget(std::string_view input) {
    const auto target = parseTarget(input);
    if (!target) {
        mustHold(!target.error().message.empty());
    } else if (const auto* twin = std::get_if<TwinTarget>(&*target)) {
        mustHold(twin->spareNodes >= 0 && !std::holds_alternative<TwinTarget>(*twin->original));
    } else if (const auto* live = std::get_if<LiveTarget>(&*target)) {
        mustHold(!live->seeds.empty());
        // A saved connection holds its seeds in this form.
        for (const Address& seed : live->seeds) {
            mustHold(seed.dialable() && Address::parse(seed.toString()) == seed);
        }
    }
    return target.has_value();
}

bool checkAddressMap(std::string_view input) {
    const auto map = parseAddressMap({std::string(input)});
    if (map) {
        for (const AddressRule& rule : *map) {
            mustHold(parseAddressMap({ruleText(rule)}) == AddressMap{rule});
        }
        mustHold(reachableAddress(*map, {"192.0.2.1", 6379}).dialable());
    }
    return map.has_value();
}

bool checkTime(std::string_view input) {
    const auto time = parseTime(input, TimePoint(std::chrono::years(56)));
    if (time) {
        formatTime(*time);
    }
    return time.has_value();
}

bool fuzzTyped(std::string_view input) {
    bool accepted = false;
    for (const auto check : {checkSlotRanges, checkTarget, checkAddressMap, checkTime}) {
        accepted = check(input) || accepted;
    }
    return accepted;
}

std::vector<std::string> typedSeeds() {
    return {"0-1999, 3000,16383",
            "192.0.2.1:6379,[2001:db8::1]:7000 cache.example",
            "rediss://user:p%40ss@cache.example:6380/0?x=1",
            "valkey://[2001:db8::1]",
            "demo:city-tags",
            "twin+2:demo",
            "twin:saved/nodes.conf",
            "192.0.2.1:6379=[2001:db8::1]:7000",
            "192.0.2.1=cache.example",
            "2026-03-01T14:05:00.5+01:00",
            "1.5h ago"};
}

} // namespace

Fuzzer typedFuzzer() {
    return {"typed", fuzzTyped, typedSeeds};
}

} // namespace slotscope
