#include "tests/support/suite.h"

#include <QApplication>
#include <QTemporaryDir>
#include <spdlog/spdlog.h>

// Usage: NAME_tests SUITE [Qt Test arguments]
int main(int argc, char** argv) {
    const QTemporaryDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR"}) {
        qputenv(variable, home.path().toLocal8Bit());
    }
    qunsetenv("REDISCLI_AUTH");
    qunsetenv("VALKEYCLI_AUTH");
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QTEST_FUNCTION_TIMEOUT", qEnvironmentVariable("QTEST_FUNCTION_TIMEOUT", "1200000").toLatin1());
    qputenv("RC_PARAMS", qEnvironmentVariable("RC_PARAMS", "seed=16384").toLatin1());
    spdlog::set_level(spdlog::level::off);

    const QApplication application(argc, argv);
    QStringList arguments = QApplication::arguments();
    const auto suite = slotscope::testSuites().find(arguments.size() > 1 ? arguments.takeAt(1) : QString());
    if (suite == slotscope::testSuites().end()) {
        for (const auto& [name, make] : slotscope::testSuites()) {
            qInfo().noquote() << name;
        }
        return 2;
    }
    return QTest::qExec(suite->second().get(), arguments);
}
