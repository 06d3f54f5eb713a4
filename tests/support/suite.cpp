#include "tests/support/suite.h"

#include <QFileInfo>

namespace slotscope {

std::map<QString, std::function<std::unique_ptr<QObject>()>>& testSuites() {
    static std::map<QString, std::function<std::unique_ptr<QObject>()>> suites;
    return suites;
}

bool registerSuite(const char* file, std::function<std::unique_ptr<QObject>()> make) {
    return testSuites().emplace(QFileInfo(file).baseName(), std::move(make)).second;
}

} // namespace slotscope
