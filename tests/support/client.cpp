#include "tests/support/client.h"

#include "link/resp.h"

#include <hiredis/hiredis.h>

#include <csignal>

namespace slotscope {
namespace {

Reply copyOf(const redisReply& raw) {
    const std::string text = raw.str != nullptr ? std::string(raw.str, raw.len) : std::string();
    switch (raw.type) {
    case REDIS_REPLY_STATUS:
        return Reply::status(text);
    case REDIS_REPLY_ERROR:
        return Reply::error(text);
    case REDIS_REPLY_STRING:
        return Reply::bulk(text);
    case REDIS_REPLY_INTEGER:
        return Reply::number(raw.integer);
    case REDIS_REPLY_ARRAY: {
        Reply array = Reply::array({});
        for (std::size_t index = 0; index < raw.elements; ++index) {
            array.elements.push_back(copyOf(*raw.element[index]));
        }
        return array;
    }
    default:
        return {};
    }
}

} // namespace

Client::Client(const Address& address, const std::string& password)
    : m_address(address), m_password(password) {
    std::signal(SIGPIPE, SIG_IGN);
}

Replies Client::callAll(const Pipeline& commands) {
    if (!m_context || m_context->err != 0) {
        const timeval patience{.tv_sec = 30};
        m_context.reset(redisConnectWithTimeout(m_address.host.c_str(), m_address.port, patience), redisFree);
        if (m_context->err == 0 && redisSetTimeout(m_context.get(), patience) == REDIS_OK &&
            !m_password.empty()) {
            freeReplyObject(redisCommand(m_context.get(), "AUTH %s", m_password.c_str()));
        }
    }
    if (m_context->err == 0) {
        const std::string bytes = encodePipeline(commands);
        redisAppendFormattedCommand(m_context.get(), bytes.data(), bytes.size());
    }
    Replies replies;
    while (replies.size() < commands.size()) {
        void* raw = nullptr;
        if (m_context->err == 0 && redisGetReply(m_context.get(), &raw) == REDIS_OK) {
            replies.push_back(copyOf(*static_cast<redisReply*>(raw)));
            freeReplyObject(raw);
        } else {
            replies.push_back(Reply::error(fmt::format("CONNECTION {}", m_context->errstr)));
        }
    }
    return replies;
}

} // namespace slotscope
