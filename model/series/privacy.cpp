#include "series/privacy.h"

#include "cluster/command_kind.h"
#include "cluster/text.h"

namespace slotscope {
namespace {

constexpr std::string_view kHiddenCommand = "(renamed)";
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

/// A slow log has a command as it was typed, and INFO has it by its true name.
bool isTrueName(const std::string& command, const Info* info) {
    // INFO forgets what ran before its counters were reset.
    constexpr std::array<std::string_view, 10> others{"eval", "evalsha", "fcall",  "exec",    "debug",
                                                      "save", "bgsave",  "script", "publish", kHiddenCommand};
    return commandKind(command) != CommandKind::Other || std::ranges::count(others, command) > 0 ||
           (info != nullptr && (!info->field("cmdstat_" + command).empty() ||
                                !info->fieldsUnder("cmdstat_" + command + "|").empty()));
}

/// Returns the names that it hid.
std::set<std::string> hideRenamedCommands(NodeStatus& status) {
    std::set<std::string> renamed;
    amend(status.slowLog, [&](std::vector<SlowCommand>& log) {
        for (SlowCommand& slow : log) {
            if (!slow.command.empty() && !isTrueName(slow.command, status.lastInfo.get())) {
                renamed.insert(std::exchange(slow.command, kHiddenCommand));
            }
        }
    });
    return renamed;
}

void hideWords(std::string& text, const std::set<std::string>& words) {
    for (const std::string& word : words) {
        for (std::size_t at = lowerCase(text).find(word); at != std::string::npos;
             at = lowerCase(text).find(word, at + kHiddenCommand.size())) {
            text.replace(at, word.size(), kHiddenCommand);
        }
    }
}

void hideWords(Observation& observation, const std::set<std::string>& words) {
    amend(observation.diagnosis, [&](Diagnosis& diagnosis) {
        for (Finding& finding : diagnosis.findings) {
            for (std::string* text : {&finding.title, &finding.why, &finding.advice}) {
                hideWords(*text, words);
            }
            for (Exhibit::Row& row : finding.evidence.rows) {
                std::ranges::for_each(row.cells, [&](Exhibit::Cell& cell) { hideWords(cell.text, words); });
            }
        }
    });
    std::vector<Event> events = observation.timeline.events();
    std::ranges::for_each(events, [&](Event& event) { hideWords(event.text, words); });
    observation.timeline = {observation.timeline.frames(), std::move(events),
                            observation.timeline.slotFrames()};
}

bool isErrorCode(std::string_view name) {
    return std::ranges::all_of(name, [](char c) { return (c >= 'A' && c <= 'Z') || c == '_'; });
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
    std::set<std::string> renamed;
    Numbering errors("script-error");
    amend(cleaned.state, [&](ClusterState& state) {
        for (NodeStatus& status : state.statuses) {
            renamed.merge(hideRenamedCommands(status));
            hideScriptErrors(status, errors);
        }
    });
    if (!renamed.empty()) {
        hideWords(cleaned, renamed);
    }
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
    for (NodeStatus status : source.state->statuses) {
        const std::set<std::string> renamed = hideRenamedCommands(status);
        for (Exhibit::Row& row : exhibit.rows) {
            std::ranges::for_each(row.cells, [&](Exhibit::Cell& cell) { hideWords(cell.text, renamed); });
        }
    }
    return exhibit;
}

} // namespace slotscope
