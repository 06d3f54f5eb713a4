#include "link/resp.h"

#include "cluster/text.h"

#include <hiredis/hiredis.h>

#include <utility>

namespace slotscope {
namespace {

std::string tooManyElementsOrLevels() {
    return fmt::format("a reply is past the limit of {} elements or {} levels",
                       fmt::group_digits(kMaxReplyElements), kMaxReplyNesting);
}

} // namespace

std::string encodePipeline(const Pipeline& commands) {
    std::string bytes;
    std::vector<const char*> words;
    std::vector<std::size_t> lengths;
    for (const Command& command : commands) {
        words.clear();
        lengths.clear();
        for (const std::string& word : command) {
            words.push_back(word.data());
            lengths.push_back(word.size());
        }
        sds encoded = nullptr;
        const auto length =
            redisFormatSdsCommandArgv(&encoded, static_cast<int>(words.size()), words.data(), lengths.data());
        if (length < 0) {
            throw std::bad_alloc();
        }
        bytes.append(encoded, length);
        redisFreeSdsCommand(encoded);
    }
    return bytes;
}

RespReader::RespReader() : m_reader(nullptr, redisReaderFree) {
    // Our own builders, because hiredis's reserve whatever length an array header claims.
    static redisReplyObjectFunctions builders = [] {
        redisReplyObjectFunctions functions{};
        functions.createString = [](const redisReadTask* task, char* text, std::size_t length) {
            const auto type = task->type == REDIS_REPLY_STATUS  ? Reply::Type::Status
                              : task->type == REDIS_REPLY_ERROR ? Reply::Type::Error
                                                                : Reply::Type::Bulk;
            return place(task, {.type = type, .text = std::string(text, length)});
        };
        functions.createArray = [](const redisReadTask* task, auto count) -> void* {
            return place(task, Reply::array({}), count);
        };
        functions.createInteger = [](const redisReadTask* task, long long value) {
            return place(task, Reply::number(value));
        };
        functions.createNil = [](const redisReadTask* task) { return place(task, {}); };
        return functions;
    }();
    m_reader.reset(redisReaderCreateWithFunctions(&builders));
    m_reader->privdata = this;
}

void* RespReader::place(const redisReadTask* task, Reply reply, std::size_t claimedElements) {
    auto& reader = *static_cast<RespReader*>(task->privdata);
    if (reply.isArray()) {
        int nesting = 1;
        for (const auto* outer = task->parent; outer != nullptr; outer = outer->parent) {
            ++nesting;
        }
        reader.m_currentElements += claimedElements;
        if (nesting > kMaxReplyNesting || reader.m_currentElements > kMaxReplyElements) {
            reader.m_excess = tooManyElementsOrLevels();
            return nullptr;
        }
        reply.elements.reserve(std::min<std::size_t>(claimedElements, 1024));
    }
    if (task->parent == nullptr) {
        return &(reader.m_current = std::move(reply));
    }
    // Growing the parent moves only finished siblings, to which hiredis no longer points.
    return &static_cast<Reply*>(task->parent->obj)->elements.emplace_back(std::move(reply));
}

Result<Replies> RespReader::feed(std::string_view bytes) {
    // hiredis shifts its buffer down after every kilobyte that it consumes, so a long one costs its square.
    constexpr std::size_t sliceBytes = 8192;
    Replies replies;
    for (std::size_t start = 0; start < bytes.size(); start += sliceBytes) {
        const auto slice = bytes.substr(start, sliceBytes);
        m_currentBytes += slice.size();
        if (m_currentBytes > kMaxReplyBytes) {
            return fail(Error::Kind::Unreachable, "a reply is past the limit of {} MiB",
                        kMaxReplyBytes >> 20U);
        }
        redisReaderFeed(m_reader.get(), slice.data(), slice.size());
        // It also searches an unfinished line from its start each time. Every reply ends with a line end.
        if (m_currentBytes > sliceBytes && slice.front() != '\n' &&
            slice.find("\r\n") == std::string_view::npos) {
            continue;
        }
        void* finished = nullptr;
        while (redisReaderGetReply(m_reader.get(), &finished) == REDIS_OK && finished != nullptr) {
            replies.push_back(std::exchange(m_current, {}));
            m_currentBytes = m_currentElements = 0;
        }
        if (m_reader->err != 0) {
            // hiredis 0.14 has the same limit, and comes to it first.
            if (std::string_view(m_reader->errstr).find("nested") != std::string_view::npos) {
                m_excess = tooManyElementsOrLevels();
            }
            return fail(Error::Kind::Unreachable, "{}",
                        m_excess.empty() ? fmt::format("its answer is not the Redis protocol ({})",
                                                       printable(m_reader->errstr))
                                         : m_excess);
        }
    }
    return replies;
}

} // namespace slotscope
