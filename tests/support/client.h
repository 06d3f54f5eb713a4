#pragma once

#include "cluster/address.h"
#include "link/reply.h"

struct redisContext;

namespace slotscope {

/// A blocking hiredis client: the tests' witness, which shares no network code with the product.
class Client {
public:
    explicit Client(const Address& address, const std::string& password = {});

    /// A lost connection gives errors that start with "CONNECTION", and the next call reconnects.
    Replies callAll(const Pipeline& commands);
    Reply call(const Command& command) { return callAll({command}).front(); }

private:
    Address m_address;
    std::string m_password;
    std::shared_ptr<redisContext> m_context;
};

} // namespace slotscope
