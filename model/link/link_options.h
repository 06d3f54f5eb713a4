#pragma once

#include "cluster/time.h"

#include <string>

namespace slotscope {

struct Credentials {
    std::string user = "default";
    std::string password;

    bool given() const { return !password.empty() || user != "default"; }
};

/// How to reach the nodes of one cluster.
struct LinkOptions {
    Credentials credentials;
    Duration timeout = 3s; ///< for connecting, and for a poll's reply
};

} // namespace slotscope
