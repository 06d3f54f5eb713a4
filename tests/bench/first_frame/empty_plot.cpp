#include "widgets/charts/plot_library.h"

namespace {

class WatchedPlot : public QCustomPlot {
public:
    bool painted = false;

protected:
    void paintEvent(QPaintEvent* event) override {
        QCustomPlot::paintEvent(event);
        painted = true;
    }
};

} // namespace

// The least that a program with a chart can do before its first frame.
int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    WatchedPlot plot;
    plot.resize(1400, 400);
    plot.show();
    while (!plot.painted) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    std::_Exit(0);
}
