#pragma once

#include <string>
#include <vector>

namespace slotscope {

/// One condition for applying a plan safely.
struct Check {
    enum class Verdict {
        Passed,
        Deferred, ///< too costly to run twice, so it runs when the plan is applied
        Warning,
        Accepted,
        Failed
    };
    std::string name; ///< what `--accept` takes, such as "target-room"
    Verdict verdict = Verdict::Passed;
    std::string reason;      ///< what was found, in a sentence
    std::string remedy;      ///< the way out, unless it passed
    bool acceptable = false; ///< a matter of judgement, which the user may override

    /// The keys that the reason speaks of. They are private: show them, but never log or store them.
    std::vector<std::string> keys;

    /// A managed service's own command for the change, to show in place of running the plan.
    std::string command;

    bool failed() const { return verdict == Verdict::Failed; }
};

using Checks = std::vector<Check>;

} // namespace slotscope
