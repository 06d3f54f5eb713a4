#include "tests/bench/process_use.h"

#include <QEventLoop>
#include <QTimer>
#include <ctime>
#include <fstream>
#include <unistd.h>

namespace slotscope {

double cpuSeconds(qint64 process) {
    clockid_t clock{};
    timespec used{};
    if (clock_getcpuclockid(static_cast<pid_t>(process), &clock) != 0 || clock_gettime(clock, &used) != 0) {
        throw std::runtime_error("A program that was being timed has ended.");
    }
    return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
}

double residentMegabytes(qint64 process) {
    double mapped = 0;
    double resident = 0;
    std::ifstream("/proc/" + std::to_string(process) + "/statm") >> mapped >> resident;
    return resident * static_cast<double>(sysconf(_SC_PAGESIZE)) / 1e6;
}

void letRun(Duration span) {
    QEventLoop loop;
    QTimer::singleShot(std::chrono::ceil<std::chrono::milliseconds>(span), Qt::PreciseTimer, &loop,
                       &QEventLoop::quit);
    loop.exec();
}

Running::Running(const QString& program, const QStringList& arguments) {
    m_process.setStandardOutputFile(QProcess::nullDevice());
    m_process.setStandardErrorFile(QProcess::nullDevice());
    m_process.start(program, arguments);
    if (!m_process.waitForStarted()) {
        throw std::runtime_error(program.toStdString() + " does not start.");
    }
}

Running::~Running() {
    m_process.kill();
    m_process.waitForFinished();
}

double Running::cpuDuring(const std::function<void()>& during) const {
    const double before = cpuSeconds(id());
    during();
    return cpuSeconds(id()) - before;
}

} // namespace slotscope
