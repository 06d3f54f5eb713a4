#pragma once

#include "link/link_options.h"

#include <variant>

namespace slotscope {

/// The connection options of both programs' command lines.
class ConnectionFlags {
public:
    struct Flag {
        const char* name;
        const char* help;
        std::variant<std::string*, bool*, std::vector<std::string>*> value; ///< into this object
    };

    std::vector<Flag> table();
    /// After parsing: what they ask for, with the password from the environment.
    Result<LinkOptions> options() const;
    bool askPassword() const { return m_askPassword; }

private:
    LinkOptions m_link;
    std::string m_timeout = fmt::format("{}", toSeconds(m_link.timeout));
    std::vector<std::string> m_map;
    bool m_askPassword = false;
};

inline constexpr double kShortestTimeoutSeconds = 0.01;
inline constexpr double kLongestTimeoutSeconds = 3600;

} // namespace slotscope
