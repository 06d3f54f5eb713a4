#include "app/cli/terminal.h"

#include <csignal>
#include <termios.h>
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

std::string askPassword(Console& console) {
    termios normal{};
    const bool terminal = tcgetattr(STDIN_FILENO, &normal) == 0;
    if (terminal) {
        termios quiet = normal;
        quiet.c_lflag = (quiet.c_lflag & ~static_cast<tcflag_t>(ECHO)) | ECHONL;
        tcsetattr(STDIN_FILENO, TCSAFLUSH, &quiet);
        console.err << "Password: " << std::flush;
    }
    std::string password;
    std::getline(console.in, password);
    if (terminal) {
        tcsetattr(STDIN_FILENO, TCSANOW, &normal);
    }
    if (password.ends_with('\r')) {
        password.pop_back();
    }
    return password;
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
