#pragma once

#include "link/dial_step.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace slotscope {

inline const char* stepName(DialStep step) {
    constexpr std::array names{"ssh", "name", "tcp", "tls", "login", "cluster-mode", "nodes", "permissions"};
    return names.at(static_cast<std::size_t>(step));
}

/// What a test of a connection found.
struct ConnectionReport {
    struct Step {
        enum class Verdict { Passed, Failed, NotTried };
        DialStep step = DialStep::Name;
        Verdict verdict = Verdict::NotTried;
        std::string detail;
    };

    struct MissingPermission {
        std::string command;
        std::string feature; ///< what is lost
        std::string grant;   ///< for ACL SETUSER; empty if the command is renamed or absent
        std::vector<std::string> nodes;
    };

    std::vector<Step> steps; ///< in order; SSH and TLS only where they matter
    std::vector<MissingPermission> missing;

    std::optional<DialStep> firstFailure() const {
        for (const Step& step : steps) {
            if (step.verdict == Step::Verdict::Failed) {
                return step.step;
            }
        }
        return std::nullopt;
    }
};

} // namespace slotscope
