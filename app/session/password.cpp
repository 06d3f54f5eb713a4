#include "app/session/password.h"

#include <QByteArray>
#include <QtGlobal>

#include <termios.h>
#include <unistd.h>

namespace slotscope {

std::string askPassword(std::istream& in, std::ostream& prompt) {
    termios normal{};
    const bool terminal = tcgetattr(STDIN_FILENO, &normal) == 0;
    if (terminal) {
        termios quiet = normal;
        quiet.c_lflag = (quiet.c_lflag & ~static_cast<tcflag_t>(ECHO)) | ECHONL;
        tcsetattr(STDIN_FILENO, TCSAFLUSH, &quiet);
        prompt << "Password: " << std::flush;
    }
    std::string password;
    std::getline(in, password);
    if (terminal) {
        tcsetattr(STDIN_FILENO, TCSANOW, &normal);
    }
    if (password.ends_with('\r')) {
        password.pop_back();
    }
    return password;
}

std::string passwordFromEnvironment() {
    return qgetenv(qEnvironmentVariableIsEmpty("REDISCLI_AUTH") ? "VALKEYCLI_AUTH" : "REDISCLI_AUTH")
        .toStdString();
}

} // namespace slotscope
