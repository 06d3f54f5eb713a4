#include "app/cli/cli.h"
#include "app/cli/terminal.h"
#include "app/session/logging.h"

#include <QCoreApplication>

#include <iostream>

int main(int argc, char** argv) {
    const std::vector<std::string> words(argv + 1, argv + argc);
    slotscope::startLogging("slotscope-cli");
    const QCoreApplication application(argc, argv);
    slotscope::Console console{std::cin, std::cout, std::cerr, slotscope::errorStreamIsTerminal()};
    return slotscope::runCli(words, console);
}
