#include "app/gui/launch.h"

#include "app/session/connection_flags.h"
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
    ConnectionFlags connection;
    std::vector<std::string> views = ClusterFrame::viewNames();
    views.emplace_back("welcome");

    CLI::App app("Watch, reshard and fail over a Redis or Valkey cluster.", "slotscope");
    app.set_version_flag("--version", "slotscope " SLOTSCOPE_VERSION);
    app.add_option("TARGET", launch.target,
                   "host:port, a redis:// URL, @NAME, demo[:SCENARIO], twin:TARGET or a file");
    app.add_option("--view", launch.view, "The view to open")->check(CLI::IsMember(views));
    app.add_option("--theme", launch.theme, "Instead of the system's")
        ->check(CLI::IsMember({"light", "dark"}));
    const auto* sizeOption = app.add_option("--size", size, "The window's size")->type_name("WxH");
    app.add_option("--screenshot", launch.screenshot,
                   "Write the window as PNG once it has its data, and exit")
        ->type_name("FILE.png");
    for (const ConnectionFlags::Flag& flag : connection.table()) {
        std::visit(
            [&]<class Value>(Value* value) {
                if constexpr (std::is_same_v<Value, bool>) {
                    app.add_flag(flag.name, *value, flag.help);
                } else {
                    app.add_option(flag.name, *value, flag.help)->allow_extra_args(false);
                }
            },
            flag.value);
    }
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

    launch.sizeGiven = sizeOption->count() > 0;
    if (const auto read = launch.sizeGiven ? readSize(size, launch) : Result<>(); !read) {
        return passOn(read);
    }
    if (launch.target.empty() && launch.view != "welcome") {
        launch.target = defaultTarget;
    }
    launch.askPassword = connection.askPassword();
    return connection.options().map([&](LinkOptions link) {
        launch.link = std::move(link);
        return launch;
    });
}

} // namespace slotscope
