#include "app/gui/launch.h"
#include "app/gui/screenshot.h"
#include "app/session/logging.h"
#include "app/session/password.h"
#include "widgets/parts/text.h"
#include "widgets/welcome/welcome_view.h"

#include <QApplication>
#include <QScreen>

#include <iostream>

using namespace slotscope;

namespace {

Result<> showWindow(const Launch& launch, const std::optional<Target>& target) {
    applyScheme(launch.theme.empty()     ? preferredScheme()
                : launch.theme == "dark" ? Scheme::Dark
                                         : Scheme::Light);
    MainWindow window(launch.link);
    const QSize size(launch.width, launch.height);
    const bool exact = launch.sizeGiven || !launch.screenshot.empty();
    window.resize(exact ? size : size.boundedTo(window.screen()->availableSize()));
    if (!exact) {
        window.rememberPlace();
    }
    // A URL may hold a password, which does not belong on the screen.
    const bool live = target && std::holds_alternative<LiveTarget>(*target);
    if (live) {
        const auto& [seeds, link] = std::get<LiveTarget>(*target);
        const std::string address = (link.tls.enabled ? "rediss://" : "") + seeds.front().toString();
        window.welcome().setTarget(qs(link.profile.name.empty() ? address : "@" + link.profile.name));
    }
    const bool opening = target && launch.view != "welcome";
    if (opening) {
        window.open(*target, qs(launch.view));
    }
    window.show();
    if (launch.screenshot.empty()) {
        QApplication::exec();
        return {};
    }
    return (opening ? awaitData(window, launch.link.timeout + 5s) : awaitWelcome(window)).and_then([&] {
        return saveScreenshot(window, qs(launch.screenshot));
    });
}

Result<> run(int argc, char** argv) {
    auto launch = parseLaunch(argc, argv);
    if (!launch) {
        return passOn(launch);
    }
    if (launch->reply) {
        fmt::print("{}", *launch->reply);
        return {};
    }
    std::optional<Target> target;
    if (!launch->target.empty()) {
        if (launch->askPassword) {
            launch->link.credentials.password = askPassword(std::cin, std::cerr);
        }
        const auto parsed = parseTarget(launch->target, launch->link);
        if (!parsed) {
            return passOn(parsed);
        }
        target = *parsed;
    }
    QApplication::setOrganizationName("slotscope");
    QApplication::setApplicationName("slotscope");
    QApplication::setDesktopFileName("slotscope");
    startLogging("slotscope");
    // The options are all ours, so Qt sees none of them.
    int nameOnly = 1;
    const QApplication application(nameOnly, argv);
    return showWindow(*launch, target);
}

} // namespace

int main(int argc, char** argv) {
    const Result<> result = run(argc, argv);
    if (!result) {
        fmt::print(stderr, "{}\n", result.error().message);
    }
    return result ? 0 : 2;
}
