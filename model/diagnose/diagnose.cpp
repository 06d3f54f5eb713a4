#include "diagnose/diagnose.h"

#include "cluster/text.h"

#include <algorithm>
#include <ranges>

namespace slotscope {
namespace {

bool isBeyondTwin(const Origin& origin, std::string_view code) {
    constexpr std::array<std::string_view, 12> notCopied{
        "hash-tag-skew",       "clients-near-limit", "cold-keys",        "big-key",
        "slow-commands",       "blocking-flush",     "low-hit-rate",     "config-drift",
        "persistence-failing", "non-default-db",     "crossslot-errors", "redirect-storm"};
    return origin.simulatedData && origin.name.starts_with("twin:") &&
           std::ranges::count(notCopied, code) > 0;
}

/// Why a rule that found nothing cannot be said to have passed; empty if it can.
std::string gapIn(const ClusterState& state, Rule::Needs needs) {
    if (state.origin.kind == Origin::Kind::NodeList) {
        return "A list of nodes holds no figures.";
    }
    std::vector<const Node*> silent;
    bool onlyRates = true;
    for (const Node& node : state.nodes()) {
        const NodeStatus& status = state.statusOf(node.id);
        // A dead node without slots is a finding of its own, and hides no other.
        const bool matters =
            !node.handshake && (status.reach != NodeStatus::Reach::Down || !node.slots.empty());
        if (matters && (status.info() == nullptr || (needs == Rule::Needs::Rates && !status.rates))) {
            silent.push_back(&node);
            onlyRates = onlyRates && status.info() != nullptr;
        }
    }
    if (silent.empty()) {
        return state.nodes().empty() ? "No node has answered." : "";
    }
    const std::string who = silent.size() == 1 ? silent.front()->name() : counted(std::ssize(silent), "node");
    const std::string& problem = state.statusOf(silent.front()->id).problem;
    return onlyRates
               ? fmt::format("There are no rates from {}: they take two polls in a row.", who)
               : fmt::format("There are no figures from {}.{}{}", who, problem.empty() ? "" : " ", problem);
}

} // namespace

const std::vector<Rule>& allRules() {
    static const auto rules = [] {
        std::vector<Rule> all;
        for (const auto group :
             {availabilityRules(), balanceRules(), capacityRules(), latencyRules(), hygieneRules()}) {
            all.insert(all.end(), group.begin(), group.end());
        }
        return all;
    }();
    return rules;
}

Result<std::string> findingCode(std::string_view typed) {
    std::string code = lowerCase(trimmed(typed));
    if (std::ranges::count(allRules(), code, &Rule::code) == 0) {
        return badInput("\"{}\" is not a finding code. They are: {}.", printable(typed),
                        fmt::join(allRules() | std::views::transform(&Rule::code), ", "));
    }
    return code;
}

Diagnosis diagnose(const ClusterState& state, const Timeline& timeline) {
    const std::array<std::string, 3> gaps{"", gapIn(state, Rule::Needs::Info),
                                          gapIn(state, Rule::Needs::Rates)};
    Diagnosis diagnosis;
    for (const Rule& rule : allRules()) {
        const std::string& gap = gaps.at(static_cast<std::size_t>(rule.needs));
        Ruling ruling = rule.judge({state, timeline});
        if (auto* finding = std::get_if<Finding>(&ruling)) {
            finding->code = rule.code;
            finding->since = finding->seen = state.time;
            diagnosis.findings.push_back(std::move(*finding));
        } else if (!gap.empty()) {
            diagnosis.unchecked.push_back({std::string(rule.code), gap});
        } else if (isBeyondTwin(state.origin, rule.code)) {
            diagnosis.unchecked.push_back(
                {std::string(rule.code),
                 "A twin has none of its original's key names, logs, errors or settings."});
        } else if (auto* skipped = std::get_if<NotChecked>(&ruling)) {
            diagnosis.unchecked.push_back({std::string(rule.code), std::move(skipped->reason)});
        }
    }
    diagnosis.mute({});
    return diagnosis;
}

} // namespace slotscope
