#pragma once

#include "cluster/address.h"
#include "cluster/time.h"

#include <string>

namespace slotscope {

struct Credentials {
    std::string user = "default";
    std::string password;
    bool fromEnvironment = false; ///< then the password may be meant for another cluster

    bool given() const { return !password.empty() || user != "default"; }
    bool operator==(const Credentials&) const = default;
};

struct TlsOptions {
    bool enabled = false;
    std::string caFile; ///< trusted instead of the system's authorities
    std::string certFile;
    std::string keyFile;    ///< by default the key is in `certFile`
    std::string serverName; ///< sent to every node, and looked for in its certificate
    bool insecure = false;

    bool operator==(const TlsOptions&) const = default;
};

struct SshOptions {
    std::string destination; ///< [user@]host[:port]; empty for no tunnel
    std::string configFile;  ///< instead of ~/.ssh/config

    bool operator==(const SshOptions&) const = default;
};

/// Where an announced address is reached from here. Without ports it stands for a whole host.
struct AddressRule {
    Address announced;
    Address reachable;

    bool operator==(const AddressRule&) const = default;
};

using AddressMap = std::vector<AddressRule>;

/// What a saved connection adds to its addresses and options.
struct Profile {
    enum class Password { None, Ask, Keychain };
    std::string name; ///< empty unless it is saved
    std::string colour;
    bool readOnly = false;
    Password password = Password::None;

    bool operator==(const Profile&) const = default;
};

/// How to reach the nodes of one cluster.
struct LinkOptions {
    Credentials credentials;
    Duration timeout = 3s; ///< for connecting, and for a poll's reply
    TlsOptions tls;
    SshOptions ssh;
    AddressMap map;
    Profile profile;

    bool operator==(const LinkOptions&) const = default;
};

} // namespace slotscope
