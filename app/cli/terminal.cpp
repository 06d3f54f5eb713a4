#include "app/cli/terminal.h"

#include <array>
#include <csignal>
#include <string_view>
#include <tuple>
#include <unistd.h>

namespace slotscope {
namespace {

constexpr std::array kStopSignals{SIGINT, SIGTERM, SIGHUP};
std::atomic<std::atomic<bool>*> interruptFlag = nullptr;

void onInterrupt(int /*signal*/) {
    interruptFlag.load()->store(true);
    constexpr std::string_view notice =
        "\nStopping once no slot is open; press Ctrl-C again to stop at once.\n";
    std::ignore = write(STDERR_FILENO, notice.begin(), notice.size());
    std::signal(SIGINT, SIG_DFL);
}

} // namespace

bool errorStreamIsTerminal() {
    return isatty(STDERR_FILENO) == 1;
}

InterruptGuard::InterruptGuard(std::atomic<bool>& flag) {
    interruptFlag = &flag;
    for (const int signal : kStopSignals) {
        // One that the caller ignores, as nohup does, stays ignored.
        if (std::signal(signal, onInterrupt) == SIG_IGN && signal == SIGHUP) {
            std::signal(signal, SIG_IGN);
        }
    }
    // A reader that has gone away must not end a move with slots open.
    std::signal(SIGPIPE, SIG_IGN);
}

InterruptGuard::~InterruptGuard() {
    for (const int signal : kStopSignals) {
        std::signal(signal, SIG_DFL);
    }
}

} // namespace slotscope
