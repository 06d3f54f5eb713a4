#include "tests/support/cli_run.h"

#include "app/cli/cli.h"

#include <QJsonDocument>

#include <sstream>

namespace slotscope {

QJsonObject CliRun::json() const {
    return QJsonDocument::fromJson(QByteArray::fromStdString(out).trimmed().split('\n').last()).object();
}

CliRun cli(const std::vector<std::string>& words, const std::string& input) {
    std::istringstream in(input);
    std::ostringstream out;
    std::ostringstream err;
    Console console{in, out, err};
    const int status = runCli(words, console);
    return {status, out.str(), err.str()};
}

CliRun planAndApply(const std::string& target, std::vector<std::string> planWords,
                    const std::vector<std::string>& options) {
    const Scratch scratch;
    planWords.insert(planWords.begin() + 1, target);
    planWords.insert(planWords.begin(), "plan");
    planWords.insert(planWords.end(), {"-o", scratch.path("plan.json")});
    std::vector<std::string> applyWords{"apply", target, scratch.path("plan.json"), "--yes"};
    planWords.insert(planWords.end(), options.begin(), options.end());
    applyWords.insert(applyWords.end(), options.begin(), options.end());
    const CliRun planned = cli(planWords);
    return planned.status == 0 ? cli(applyWords) : planned;
}

std::string Scratch::write(const char* name, const QByteArray& content) const {
    QFile file(m_directory.filePath(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size()) {
        throw std::runtime_error("Cannot write " + path(name));
    }
    return path(name);
}

QByteArray Scratch::read(const std::string& path) {
    QFile file(QString::fromStdString(path));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace slotscope
