#pragma once

#include <atomic>

namespace slotscope {

bool errorStreamIsTerminal();

/// While it exists, the first Ctrl-C, SIGTERM or SIGHUP sets `flag` instead of ending the program.
class InterruptGuard {
public:
    explicit InterruptGuard(std::atomic<bool>& flag);
    ~InterruptGuard();
    InterruptGuard(const InterruptGuard&) = delete;
    InterruptGuard& operator=(const InterruptGuard&) = delete;
};

} // namespace slotscope
