#pragma once

#include "plan/apply_options.h"
#include "plan/check.h"
#include "plan/evidence.h"

namespace slotscope {

/// What a check is, apart from what it finds.
struct CheckKind {
    std::string_view name;
    std::string_view whenPassed;
    bool acceptable = false;
};

/// Gathers what the rules find: one check of each name, however many steps ran it.
class CheckList {
public:
    CheckList(const ClusterState& clusterState, const Evidence& gathered, const ApplyOptions& applyOptions)
        : state(clusterState), evidence(gathered), options(applyOptions) {}

    /// Lists the check as passed, until something is found.
    void run(const CheckKind& kind);
    void fail(const CheckKind& kind, std::string reason, std::string remedy);
    void warn(const CheckKind& kind, std::string reason, std::string remedy = {});
    void defer(const CheckKind& kind, std::string reason);
    /// Says more of a check that passed.
    void explain(const CheckKind& kind, std::string reason);
    void nameKey(const CheckKind& kind, std::string key);
    Checks finish() const;

    const ClusterState& state;
    const Evidence& evidence;
    const ApplyOptions& options;

private:
    struct Entry {
        Check check;
        std::vector<std::string> reasons; ///< those of the worst verdict
    };

    Entry& entry(const CheckKind& kind);
    void report(const CheckKind& kind, Check::Verdict verdict, std::string reason, std::string remedy);

    std::vector<Entry> m_entries;
};

} // namespace slotscope
