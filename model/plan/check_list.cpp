#include "plan/check_list.h"

#include <span>

namespace slotscope {

CheckList::Entry& CheckList::entry(const CheckKind& kind) {
    const auto found = std::ranges::find(m_entries, kind.name,
                                         [](const Entry& e) -> std::string_view { return e.check.name; });
    if (found != m_entries.end()) {
        return *found;
    }
    return m_entries.emplace_back(Entry{{.name = std::string(kind.name),
                                         .reason = std::string(kind.whenPassed),
                                         .acceptable = kind.acceptable}});
}

void CheckList::run(const CheckKind& kind) {
    entry(kind);
}

void CheckList::fail(const CheckKind& kind, std::string reason, std::string remedy) {
    const bool accepted = kind.acceptable && options.accepted.contains(std::string(kind.name));
    report(kind, accepted ? Check::Verdict::Accepted : Check::Verdict::Failed, std::move(reason),
           std::move(remedy));
}

void CheckList::warn(const CheckKind& kind, std::string reason, std::string remedy) {
    report(kind, Check::Verdict::Warning, std::move(reason), std::move(remedy));
}

void CheckList::defer(const CheckKind& kind, std::string reason) {
    report(kind, Check::Verdict::Deferred, std::move(reason), {});
}

void CheckList::explain(const CheckKind& kind, std::string reason) {
    report(kind, Check::Verdict::Passed, std::move(reason), {});
}

void CheckList::nameKey(const CheckKind& kind, std::string key) {
    if (auto& keys = entry(kind).check.keys; std::ranges::count(keys, key) == 0) {
        keys.push_back(std::move(key));
    }
}

void CheckList::report(const CheckKind& kind, Check::Verdict verdict, std::string reason,
                       std::string remedy) {
    auto& [check, reasons] = entry(kind);
    if (verdict > check.verdict) {
        check.verdict = verdict;
        check.remedy = std::move(remedy);
        reasons.clear();
    }
    if (verdict == check.verdict && std::ranges::find(reasons, reason) == reasons.end()) {
        reasons.push_back(std::move(reason));
    }
}

Checks CheckList::finish() const {
    constexpr std::size_t shown = 3;
    Checks checks;
    for (auto [check, reasons] : m_entries) {
        if (!reasons.empty()) {
            check.reason =
                fmt::format("{}", fmt::join(std::span(reasons).first(std::min(shown, reasons.size())), " "));
            check.reason +=
                reasons.size() > shown ? fmt::format(" And {} more.", reasons.size() - shown) : "";
        }
        checks.push_back(std::move(check));
    }
    return checks;
}

} // namespace slotscope
