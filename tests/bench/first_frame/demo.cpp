#include "app/gui/screenshot.h"

#include <QApplication>

// Opens the demo as the app does, and ends with the first frame that has all its figures. With an argument,
// it also waits for the demo's past.
int main(int argc, char** argv) {
    using namespace slotscope;
    const QApplication application(argc, argv);
    applyScheme(Scheme::Dark);
    MainWindow window;
    window.resize(1440, 900);
    window.open(parseTarget("demo").value());
    window.show();
    const auto complete = [&](const Observation& shown) {
        return shown.state && !shown.state->nodes().empty() && hasAllData(*shown.state) &&
               (argc == 1 || !shown.catchingUp);
    };
    while (window.cluster() == nullptr || !complete(window.cluster()->latest())) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    // Layouts, and then the painting that they ask for.
    QCoreApplication::sendPostedEvents();
    QCoreApplication::sendPostedEvents();
    std::_Exit(0);
}
