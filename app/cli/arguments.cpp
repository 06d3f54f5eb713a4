#include "app/cli/arguments.h"

#include "cluster/text.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace slotscope {
namespace {

template <class Number>
CLI::Validator within(Number lowest, Number highest) {
    return {[=](const std::string& text) {
                const auto value = parseNumber<Number>(text);
                return value >= lowest && value <= highest
                           ? ""
                           : fmt::format("give a number from {} to {}", lowest, highest);
            },
            ""};
}

} // namespace

Arguments::Arguments(const std::string& program, const std::string& description)
    : m_app(std::make_shared<CLI::App>(description, program)) {
    m_app->set_version_flag("--version", program + " " SLOTSCOPE_VERSION);
}

Arguments Arguments::subcommand(const std::string& name, const std::string& description) {
    m_app->require_subcommand(1);
    return Arguments({m_app, m_app->add_subcommand(name, description)});
}

bool Arguments::chosen() const {
    return m_app->parsed();
}

void Arguments::required(const std::string& name, std::string& value, const std::string& help) {
    m_app->add_option(name, value, help)->required();
}

void Arguments::rest(std::vector<std::string>& words) {
    // Not a positional list, because CLI11 would read the key "[a,b]" as two.
    m_app->prefix_command()->final_callback([app = m_app.get(), &words] { words = app->remaining(); });
}

void Arguments::option(const std::string& name, std::string& value, const std::string& help,
                       const std::vector<std::string>& choices) {
    CLI::Option* option = m_app->add_option(name, value, help)->capture_default_str();
    if (!choices.empty()) {
        option->check(CLI::IsMember(choices));
    }
}

void Arguments::number(const std::string& name, double& value, double lowest, double highest,
                       const std::string& help) {
    m_app->add_option(name, value, help)->check(within(lowest, highest));
}

void Arguments::number(const std::string& name, int& value, int lowest, int highest,
                       const std::string& help) {
    m_app->add_option(name, value, help)->check(within(lowest, highest));
}

void Arguments::repeatable(const std::string& name, std::vector<std::string>& values,
                           const std::string& help) {
    m_app->add_option(name, values, help)->allow_extra_args(false)->delimiter(',');
}

void Arguments::flag(const std::string& name, bool& value, const std::string& help,
                     const std::string& excludes) {
    CLI::Option* option = m_app->add_flag(name, value, help);
    if (!excludes.empty()) {
        option->excludes(excludes);
    }
}

std::optional<int> Arguments::parse(std::vector<std::string> words, std::ostream& out, std::ostream& err) {
    std::ranges::reverse(words);
    try {
        m_app->parse(words);
        return std::nullopt;
    } catch (const CLI::Success& request) {
        return m_app->exit(request, out, err);
    } catch (const CLI::ExtrasError&) {
        // Not echoed, because a stray word is often a password, as after redis-cli's -a.
        std::vector<std::string> options = m_app->remaining(true);
        std::erase_if(options, [](const std::string& word) { return !word.starts_with('-'); });
        const std::string first =
            options.empty() ? ""
                            : options.front().substr(
                                  0, options.front().starts_with("--") ? options.front().find('=') : 2);
        err << (first.empty() ? "There are too many arguments" : "There is no option " + printable(first))
            << "; see --help.\n";
    } catch (const CLI::ParseError& error) {
        const CLI::App* last = m_app.get();
        while (!last->get_subcommands().empty()) {
            last = last->get_subcommands().front();
        }
        std::vector<std::string> names;
        std::ranges::transform(last->get_subcommands({}), std::back_inserter(names),
                               [](const CLI::App* app) { return app->get_name(); });
        if (!names.empty()) {
            err << fmt::format("Give one of these commands: {}.\n", fmt::join(names, ", "));
            return 2;
        }
        err << error.what() << "; see --help.\n";
    }
    return 2;
}

} // namespace slotscope
