#pragma once

#include <fmt/format.h>
#include <tl/expected.hpp>

#include <string>

namespace slotscope {

/// An expected failure. The message is for the user: it names the cause and what to do next.
struct Error {
    enum class Kind {
        BadInput,    ///< something the user typed, or a file
        Unreachable, ///< no connection, a lost one, or no reply in time
        Login,       ///< the server wants other credentials
        Denied,      ///< the server will not run that command for this user, or lacks it
        Refused,     ///< the server, or a safety rule, said no
    };
    Kind kind = Kind::Refused;
    std::string message;
};

template <class T = void>
using Result = tl::expected<T, Error>;

template <class... Args>
tl::unexpected<Error> fail(Error::Kind kind, fmt::format_string<Args...> format, Args&&... args) {
    return tl::unexpected(Error{kind, fmt::format(format, std::forward<Args>(args)...)});
}

template <class... Args>
tl::unexpected<Error> badInput(fmt::format_string<Args...> format, Args&&... args) {
    return fail(Error::Kind::BadInput, format, std::forward<Args>(args)...);
}

template <class... Args>
tl::unexpected<Error> refuse(fmt::format_string<Args...> format, Args&&... args) {
    return fail(Error::Kind::Refused, format, std::forward<Args>(args)...);
}

/// Hands a failed result on to a caller that returns another type.
template <class T>
tl::unexpected<Error> passOn(const Result<T>& failed) {
    return tl::unexpected(failed.error());
}

} // namespace slotscope
