#include "app/gui/screenshot.h"

#include <QApplication>

// Opens the demo as the app does, and ends with the first frame that has all its figures.
int main(int argc, char** argv) {
    using namespace slotscope;
    const QApplication application(argc, argv);
    applyScheme(Scheme::Dark);
    MainWindow window;
    window.resize(1440, 900);
    window.open(parseTarget("demo").value());
    window.show();
    const bool shown = awaitData(window, 10s).has_value();
    QCoreApplication::processEvents();
    std::_Exit(shown && hasAllData(*window.cluster()->latest().state) ? 0 : 1);
}
