#pragma once

#include <QJsonObject>
#include <QTemporaryDir>

#include <string>
#include <vector>

namespace slotscope {

struct CliRun {
    int status = -1;
    std::string out;
    std::string err;

    /// The last line of the output.
    QJsonObject json() const;
    /// For a failed comparison to show: empty if the status was 0, else all that was printed.
    std::string failure() const {
        return status == 0 ? "" : "exit " + std::to_string(status) + "\n" + err + out;
    }
};

/// Runs slotscope-cli in this process.
CliRun cli(const std::vector<std::string>& words, const std::string& input = {});

/// Runs `plan` with these words and then `apply --yes`, both on `target`, with `options` on both.
CliRun planAndApply(const std::string& target, std::vector<std::string> planWords,
                    const std::vector<std::string>& options = {});

/// A folder for a test's files.
class Scratch {
public:
    std::string path(const char* name) const { return m_directory.filePath(name).toStdString(); }
    std::string write(const char* name, const QByteArray& content) const;
    static QByteArray read(const std::string& path);

private:
    QTemporaryDir m_directory;
};

} // namespace slotscope

#define VERIFY_RUNS(run) QCOMPARE((run).failure(), std::string())

#define VERIFY_EXITS(run, expectedStatus, part)                                                              \
    do {                                                                                                     \
        const CliRun& run_ = (run);                                                                          \
        VERIFY_CONTAINS(run_.out + run_.err, part);                                                          \
        QCOMPARE(run_.status, expectedStatus);                                                               \
    } while (false)
