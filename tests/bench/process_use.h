#pragma once

#include "cluster/time.h"

#include <QProcess>

namespace slotscope {

/// Of all its threads so far.
double cpuSeconds(qint64 process);
double residentMegabytes(qint64 process);
/// With the event loop turning. For a span that is being measured, not for waiting on something.
void letRun(Duration span);

/// A program that runs, with its output dropped, for as long as this exists.
class Running {
public:
    Running(const QString& program, const QStringList& arguments);
    ~Running();

    /// The processor time that it takes while `during` runs.
    double cpuDuring(const std::function<void()>& during) const;
    qint64 id() const { return m_process.processId(); }

private:
    QProcess m_process;
};

} // namespace slotscope
