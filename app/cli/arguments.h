#pragma once

#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace slotscope {

/// A command's options. It keeps CLI11, which takes half a minute to compile, inside one file.
class Arguments {
public:
    Arguments(const std::string& program, const std::string& description);

    Arguments subcommand(const std::string& name, const std::string& description);
    bool chosen() const;

    /// A name without dashes is a positional argument.
    void required(const std::string& name, std::string& value, const std::string& help);
    /// Every word that follows, exactly as typed.
    void rest(std::vector<std::string>& words);
    void option(const std::string& name, std::string& value, const std::string& help,
                const std::vector<std::string>& choices = {});
    void number(const std::string& name, double& value, double lowest, double highest,
                const std::string& help);
    void number(const std::string& name, int& value, int lowest, int highest, const std::string& help);
    void repeatable(const std::string& name, std::vector<std::string>& values, const std::string& help);
    void flag(const std::string& name, bool& value, const std::string& help,
              const std::string& excludes = {});

    /// The exit status, if the words asked for help or were wrong; that has then been printed.
    std::optional<int> parse(std::vector<std::string> words, std::ostream& out, std::ostream& err);

private:
    explicit Arguments(std::shared_ptr<CLI::App> app) : m_app(std::move(app)) {}

    std::shared_ptr<CLI::App> m_app;
};

} // namespace slotscope
