#pragma once

#include "cluster/result.h"
#include "link/reply.h"

#include <memory>

struct redisReader;
struct redisReadTask;

namespace slotscope {

inline constexpr std::size_t kMaxReplyBytes = std::size_t{64} << 20U;
inline constexpr std::size_t kMaxReplyElements = 2'000'000;
inline constexpr int kMaxReplyNesting = 8;

std::string encodePipeline(const Pipeline& commands);

/// Turns the bytes of a connection into replies, with memory bounded by what arrives, not by what is claimed.
class RespReader {
public:
    RespReader();
    // hiredis holds a pointer to this reader.
    RespReader(const RespReader&) = delete;
    RespReader& operator=(const RespReader&) = delete;

    /// The replies that `bytes` complete. After a failure the reader is of no more use.
    Result<Replies> feed(std::string_view bytes);

private:
    static void* place(const redisReadTask* task, Reply reply, std::size_t claimedElements = 0);

    std::unique_ptr<redisReader, void (*)(redisReader*)> m_reader;
    Reply m_current;
    std::size_t m_currentBytes = 0;
    std::size_t m_currentElements = 0;
    std::string m_excess;
};

} // namespace slotscope
