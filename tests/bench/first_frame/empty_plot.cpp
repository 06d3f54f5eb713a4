#include "widgets/charts/plot_library.h"

// The least that a program with a chart can do before its first frame.
int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    QCustomPlot plot;
    plot.resize(1400, 400);
    plot.show();
    QCoreApplication::processEvents();
    std::_Exit(0);
}
