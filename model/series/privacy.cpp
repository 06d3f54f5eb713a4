#include "series/privacy.h"

#include "cluster/text.h"

namespace slotscope {
namespace {

constexpr std::string_view kErrorCounter = "errorstat_";

/// Numbers names in the order in which they come.
class Numbering {
public:
    explicit Numbering(std::string_view prefix) : m_prefix(prefix) {}

    std::string of(std::string_view name) {
        return fmt::format("{}-{}", m_prefix,
                           m_numbers.try_emplace(std::string(name), m_numbers.size() + 1).first->second);
    }

private:
    std::string_view m_prefix;
    std::map<std::string, std::size_t> m_numbers;
};

/// Replaces a shared value by a changed copy.
template <class Value, class Change>
void amend(std::shared_ptr<const Value>& shared, Change change) {
    if (shared) {
        auto copy = std::make_shared<Value>(*shared);
        change(*copy);
        shared = std::move(copy);
    }
}

class Aliases {
public:
    void apply(Exhibit& exhibit) {
        for (Exhibit::Row& row : exhibit.rows) {
            if (row.name) {
                std::string& name = row.name->bytes;
                name = row.name->kind == PrivateName::Kind::Key ? ofKey(name) : m_tags.of(name);
            }
        }
    }

    void apply(Observation& observation) {
        amend(observation.diagnosis, [this](Diagnosis& diagnosis) {
            for (Finding& finding : diagnosis.findings) {
                apply(finding.evidence);
            }
        });
        amend(observation.state, [this](ClusterState& state) {
            amend(state.slots.sample, [this](KeySample& sample) { apply(sample); });
            for (NodeStatus& status : state.statuses) {
                amend(status.slowLog, [this](std::vector<SlowCommand>& log) {
                    for (SlowCommand& slow : log) {
                        slow.key = slow.key.empty() ? "" : ofKey(slow.key);
                    }
                });
            }
        });
    }

private:
    void apply(KeySample& sample) {
        for (auto& [slot, seen] : sample.slots) {
            for (SlotSample::Key& key : seen.biggest) {
                key.name = ofKey(key.name);
            }
            for (SlotSample::Tag& tag : seen.tags) {
                tag.name = m_tags.of(tag.name);
            }
        }
    }

    std::string ofKey(const std::string& key) {
        const auto tag = hashTag(key);
        return m_keys.of(key) + (tag ? "{" + m_tags.of(*tag) + "}" : "");
    }

    Numbering m_keys{"key"};
    Numbering m_tags{"tag"};
};

bool isErrorCode(std::string_view name) {
    constexpr std::string_view codes =
        " ASK BUSY BUSYGROUP BUSYKEY CLUSTERDOWN CROSSSLOT DENIED ERR ERRORSTATS_DISABLED EXECABORT "
        "INVALIDOBJ IOERR LOADING "
        "MASTERDOWN MISCONF MOVED NOAUTH NOGROUP NOMASTERLINK NOPERM NOPROTO NOREPLICAS NOSCRIPT NOTBUSY OOM "
        "READONLY REDIRECT TRYAGAIN UNBLOCKED UNKILLABLE WRONGPASS WRONGTYPE ";
    return codes.find(fmt::format(" {} ", name)) != std::string_view::npos;
}

/// A server counts an error under its first word, which a script is free to choose.
void hideScriptErrors(NodeStatus& status, Numbering& errors) {
    if (!status.lastInfo ||
        std::ranges::all_of(status.lastInfo->fieldsUnder(kErrorCounter), isErrorCode, &Info::Field::name)) {
        return;
    }
    std::string text;
    for (std::string_view rest = status.lastInfo->text(); !rest.empty();) {
        std::string_view line = takeUntil(rest, '\n');
        if (line.starts_with(kErrorCounter)) {
            line.remove_prefix(kErrorCounter.size());
            const std::string_view name = takeUntil(line, ':');
            text +=
                fmt::format("{}{}:", kErrorCounter, isErrorCode(name) ? std::string(name) : errors.of(name));
        }
        text.append(line).push_back('\n');
    }
    status.lastInfo = std::make_shared<Info>(std::move(text));
    amend(status.rates, [&](Rates& rates) {
        for (NamedRate& rate : rates.errorCodes) {
            rate.name = isErrorCode(rate.name) ? rate.name : errors.of(rate.name);
        }
    });
}

} // namespace

Observation withoutSecrets(const Observation& observation) {
    Observation cleaned = observation;
    Numbering errors("script-error");
    amend(cleaned.state, [&](ClusterState& state) {
        for (NodeStatus& status : state.statuses) {
            hideScriptErrors(status, errors);
        }
    });
    return cleaned;
}

Observation withAliases(const Observation& observation) {
    Observation aliased = withoutSecrets(observation);
    Aliases().apply(aliased);
    return aliased;
}

Exhibit withAliases(Exhibit exhibit, const Observation& source) {
    Aliases aliases;
    Observation numbered = source;
    aliases.apply(numbered);
    aliases.apply(exhibit);
    return exhibit;
}

} // namespace slotscope
