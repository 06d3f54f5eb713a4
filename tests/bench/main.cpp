#include "cluster/units.h"
#include "tests/bench/bench.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QEventLoop>
#include <spdlog/spdlog.h>

namespace slotscope {
namespace {

int targetsMissed = 0;

void reportAgainst(const std::string& what, double value, double target, std::string_view unit,
                   bool atLeast) {
    const bool met = atLeast ? value >= target : value <= target;
    targetsMissed += met ? 0 : 1;
    report(what, fmt::format("{:.{}g}{}   target {} {:g}{}   {}", value, value < 1000 ? 3 : 4, unit,
                             atLeast ? "≥" : "≤", target, unit, met ? "met" : "MISSED"));
}

} // namespace

double timeProgram(const QString& program, const std::vector<std::string>& words) {
    QStringList arguments;
    std::ranges::transform(words, std::back_inserter(arguments), QString::fromStdString);
    QProcess process;
    QEventLoop loop;
    QObject::connect(&process, &QProcess::finished, &loop, &QEventLoop::quit);
    process.setStandardOutputFile(QProcess::nullDevice());
    QElapsedTimer timer;
    timer.start();
    process.start(program, arguments);
    if (!process.waitForStarted() || loop.exec() != 0 || process.exitCode() != 0) {
        throw std::runtime_error(program.toStdString() +
                                 " failed: " + process.readAllStandardError().toStdString());
    }
    return static_cast<double>(timer.nsecsElapsed()) / 1e9;
}

double timeCli(const std::vector<std::string>& words) {
    return timeProgram(SLOTSCOPE_BIN_DIR "/slotscope-cli", words);
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values.at(values.size() / 2);
}

double medianOf(int runs, const std::function<double()>& run) {
    std::vector<double> seconds(runs);
    std::ranges::generate(seconds, run);
    return median(seconds);
}

void reportTime(const std::string& what, double seconds) {
    report(what, formatDuration(fromSeconds(seconds)));
}

void report(const std::string& what, const std::string& figure) {
    fmt::print("  {:<52}{}\n", what, figure);
    std::fflush(stdout);
}

void reportAtLeast(const std::string& what, double value, double target, std::string_view unit) {
    reportAgainst(what, value, target, unit, true);
}

void reportAtMost(const std::string& what, double value, double target, std::string_view unit) {
    reportAgainst(what, value, target, unit, false);
}

} // namespace slotscope

// Usage: slotscope-bench [part of a benchmark's name]...
int main(int argc, char** argv) {
    using namespace slotscope;
    const QTemporaryDir state;
    qputenv("XDG_STATE_HOME", state.path().toLocal8Bit());
    qputenv("XDG_CONFIG_HOME", state.path().toLocal8Bit());
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // The offscreen platform warns of each thing that it leaves out.
    qputenv("QT_LOGGING_RULES", "default.warning=false");
    const QApplication application(argc, argv);
    spdlog::set_level(spdlog::level::off);
    const QStringList wanted = QCoreApplication::arguments().mid(1);
    for (const Benchmarks& group :
         {reshardBenchmarks(), monitorBenchmarks(), commandBenchmarks(), windowBenchmarks(),
          historyBenchmarks(), checkBenchmarks(), hangBenchmarks()}) {
        for (const auto& benchmark : group) {
            const QString name = QString::fromStdString(benchmark.first);
            if (wanted == QStringList{name}) {
                fmt::print("{}\n", benchmark.first);
                std::fflush(stdout);
                benchmark.second();
                return targetsMissed;
            }
            // Each in a process of its own, so that none inherits another's memory.
            if (wanted.isEmpty() ||
                std::ranges::any_of(wanted, [&](const QString& part) { return name.contains(part); })) {
                targetsMissed += std::abs(QProcess::execute(QCoreApplication::applicationFilePath(), {name}));
            }
        }
    }
    fmt::print("Targets missed: {}\n", targetsMissed);
    return targetsMissed == 0 ? 0 : 1;
}
