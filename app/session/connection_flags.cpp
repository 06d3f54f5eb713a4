#include "app/session/connection_flags.h"

#include "app/session/password.h"
#include "cluster/text.h"
#include "link/address_map.h"

namespace slotscope {

std::vector<ConnectionFlags::Flag> ConnectionFlags::table() {
    return {
        {"--user", "The ACL user", &m_link.credentials.user},
        {"--askpass", "Ask for the password, instead of reading REDISCLI_AUTH", &m_askPassword},
        {"--timeout", "Seconds to wait for a node", &m_timeout},
        {"--tls", "Use TLS; each of the next five options implies it", &m_link.tls.enabled},
        {"--cacert", "The CA file to trust, instead of the system's", &m_link.tls.caFile},
        {"--cert", "The client certificate's file", &m_link.tls.certFile},
        {"--key", "The file with its private key", &m_link.tls.keyFile},
        {"--sni", "The name that every node's certificate must hold", &m_link.tls.serverName},
        {"--insecure", "Do not verify the servers' certificates", &m_link.tls.insecure},
        {"--ssh", "Connect through [user@]host[:port], with your own ssh", &m_link.ssh.destination},
        {"--ssh-config", "A config file for ssh, instead of ~/.ssh/config", &m_link.ssh.configFile},
        {"--map", "ANNOUNCED=REACHABLE, each host:port or a whole host; repeatable", &m_map},
    };
}

Result<LinkOptions> ConnectionFlags::options() const {
    const auto seconds = parseNumber<double>(m_timeout);
    if (!(seconds >= kShortestTimeoutSeconds && seconds <= kLongestTimeoutSeconds)) {
        return badInput("--timeout: give a number from {} to {}, in seconds.", kShortestTimeoutSeconds,
                        kLongestTimeoutSeconds);
    }
    return parseAddressMap(m_map).map([&](AddressMap map) {
        LinkOptions link = m_link;
        link.timeout = fromSeconds(*seconds);
        link.map = std::move(map);
        // Whoever names a certificate does not expect plaintext.
        link.tls.enabled = link.tls != TlsOptions();
        link.credentials.password = passwordFromEnvironment();
        link.credentials.fromEnvironment = !link.credentials.password.empty();
        return link;
    });
}

} // namespace slotscope
