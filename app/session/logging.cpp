#include "app/session/logging.h"

#include "app/session/state_folder.h"

#include <spdlog/sinks/null_sink.h>
#include <spdlog/sinks/rotating_file_sink.h>
#include <spdlog/spdlog.h>

#include <cstdio>

namespace slotscope {

void startLogging(const std::string& program) {
    constexpr std::size_t fileBytes = std::size_t{2} << 20U;
    constexpr std::size_t olderFiles = 3;
    try {
        spdlog::set_default_logger(spdlog::rotating_logger_mt(
            program, (stateFolder() / (program + ".log")).string(), fileBytes, olderFiles));
    } catch (const spdlog::spdlog_ex&) {
        // A read-only home must not keep an operator from their cluster.
        spdlog::set_default_logger(spdlog::null_logger_mt(program));
    }
    spdlog::flush_on(spdlog::level::info);
    qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& message) {
        spdlog::log(type == QtDebugMsg  ? spdlog::level::debug
                    : type == QtInfoMsg ? spdlog::level::info
                                        : spdlog::level::warn,
                    "Qt: {}", message.toStdString());
        if (type == QtFatalMsg) {
            fmt::print(stderr, "{}\n", message.toStdString());
        }
    });
}

} // namespace slotscope
