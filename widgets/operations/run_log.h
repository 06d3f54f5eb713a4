#pragma once

#include "store/journal.h"

#include <QObject>

namespace slotscope {

/// The journal's runs on this cluster, as last read.
class RunLog : public QObject {
    Q_OBJECT
public:
    struct Reading {
        std::vector<JournalRun> runs; ///< newest first
        std::int64_t detailed = 0;    ///< the run that `rows` belong to
        std::vector<JournalRun::Row> rows;
    };

    /// Unset until the journal has been read.
    const std::optional<Reading>& reading() const { return m_reading; }
    void setReading(Reading reading);
    /// Null if no run has that id.
    const JournalRun* find(std::int64_t id) const;
    /// The latest such run, or null.
    const JournalRun* unfinished() const;

    /// The run whose rows are to be read; 0 for the newest.
    std::int64_t picked() const { return m_picked; }
    void pick(std::int64_t id);

Q_SIGNALS:
    void changed();
    void readRequested();

private:
    std::optional<Reading> m_reading;
    std::int64_t m_picked = 0;
};

} // namespace slotscope
