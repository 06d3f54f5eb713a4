#include "app/gui/launch.h"

#include "app/session/password.h"
#include "app/session/target.h"
#include "cluster/text.h"
#include "widgets/frame/cluster_frame.h"

#include <CLI/CLI.hpp>

namespace slotscope {
namespace {

Result<> readSize(std::string_view text, Launch& launch) {
    const auto width = parseNumber<int>(takeUntil(text, 'x'));
    const auto height = parseNumber<int>(text);
    if (!width || !height || *width < 640 || *height < 480 || std::max(*width, *height) > 8192) {
        return badInput("--size takes WIDTHxHEIGHT, from 640x480 to 8192x8192, such as 1280x720.");
    }
    launch.width = *width;
    launch.height = *height;
    return {};
}

} // namespace

Result<Launch> parseLaunch(int argc, const char* const* argv) {
    Launch launch;
    std::string defaultTarget;
    std::string size;
    double timeout = toSeconds(launch.link.timeout);
    std::vector<std::string> views = ClusterFrame::viewNames();
    views.emplace_back("welcome");

    CLI::App app("Watch, reshard and fail over a Redis or Valkey cluster.", "slotscope");
    app.set_version_flag("--version", "slotscope " SLOTSCOPE_VERSION);
    app.add_option("TARGET", launch.target, "host:port, a redis:// URL, demo[:SCENARIO] or a snapshot file");
    app.add_option("--view", launch.view, "The view to open")->check(CLI::IsMember(views));
    app.add_option("--theme", launch.theme, "Instead of the system's")
        ->check(CLI::IsMember({"light", "dark"}));
    const auto* sizeOption = app.add_option("--size", size, "The window's size")->type_name("WxH");
    app.add_option("--screenshot", launch.screenshot,
                   "Write the window as PNG once it has its data, and exit")
        ->type_name("FILE.png");
    app.add_option("--user", launch.link.credentials.user, "The ACL user");
    app.add_flag("--askpass", launch.askPassword, "Ask for the password, instead of reading REDISCLI_AUTH");
    app.add_option("--timeout", timeout, "For connecting, and for a poll's reply")->type_name("SECONDS");
    app.add_option("--default-target", defaultTarget)->group("");
    try {
        app.parse(argc, argv);
    } catch (const CLI::CallForHelp&) {
        return Launch{.reply = app.help()};
    } catch (const CLI::CallForVersion& version) {
        return Launch{.reply = fmt::format("{}\n", version.what())};
    } catch (const CLI::ParseError& error) {
        return badInput("{}; see slotscope --help.", printable(error.what()));
    }

    if (!(timeout >= 0.01 && timeout <= 3600)) {
        return badInput("--timeout takes seconds, from 0.01 to 3600.");
    }
    launch.sizeGiven = sizeOption->count() > 0;
    if (const auto read = launch.sizeGiven ? readSize(size, launch) : Result<>(); !read) {
        return passOn(read);
    }
    if (launch.target.empty() && launch.view != "welcome") {
        launch.target = defaultTarget;
    }
    launch.link.timeout = fromSeconds(timeout);
    launch.link.credentials.password = passwordFromEnvironment();
    return launch;
}

} // namespace slotscope
