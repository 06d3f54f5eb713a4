#include "tests/bench/process_use.h"
#include "tests/bench/subject.h"
#include "tests/support/window_driver.h"
#include "widgets/parts/text.h"

#include <QAbstractButton>
#include <QAbstractEventDispatcher>
#include <QApplication>
#include <QElapsedTimer>
#include <QWindow>

namespace slotscope {
namespace {

/// Times each stretch in which the GUI thread paints, from waking to resting: an update and its drawing.
class FrameMeter : public QObject {
public:
    FrameMeter() {
        const auto* dispatcher = QAbstractEventDispatcher::instance();
        connect(dispatcher, &QAbstractEventDispatcher::aboutToBlock, this, [this] {
            if (std::exchange(m_painted, false)) {
                milliseconds.push_back(static_cast<double>(m_busy.nsecsElapsed()) / 1e6);
            }
            m_busy.invalidate();
        });
        qApp->installEventFilter(this);
    }

    std::vector<double> milliseconds;

protected:
    bool eventFilter(QObject*, QEvent* event) override {
        if (!m_busy.isValid()) {
            m_busy.start();
        }
        m_painted = m_painted || event->type() == QEvent::Paint;
        return false;
    }

private:
    QElapsedTimer m_busy;
    bool m_painted = false;
};

double millisecondsFor(const std::function<void()>& action) {
    QCoreApplication::processEvents();
    QElapsedTimer timer;
    timer.start();
    action();
    // Layouts, and then the painting that they ask for.
    QCoreApplication::sendPostedEvents();
    QCoreApplication::sendPostedEvents();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

/// Hovers, zooms and clicks all over the view, but on no button. Returns the slowest.
double slowestInput(WindowDriver& user, const QString& name) {
    constexpr int steps = 8;
    ClusterFrame& frame = user.window.cluster()->frame();
    const QWidget& view = frame.currentView();
    QWindow* window = user.window.windowHandle();
    double slowest = 0;
    for (int step = 0; step < steps * steps; ++step) {
        const QPoint place =
            view.mapTo(&user.window, QPoint(view.width() * (2 * (step % steps) + 1) / (2 * steps),
                                            view.height() * (2 * (step / steps) + 1) / (2 * steps)));
        const auto wheel = [&](int angle) {
            QWheelEvent event(place, window->mapToGlobal(place), {}, {0, angle}, {}, {}, Qt::NoScrollPhase,
                              false);
            QCoreApplication::sendEvent(window, &event);
        };
        slowest = std::max({slowest, millisecondsFor([&] { QTest::mouseMove(window, place); }),
                            millisecondsFor([&] { wheel(120); }), millisecondsFor([&] { wheel(-120); })});
        if (qobject_cast<QAbstractButton*>(user.window.childAt(place)) == nullptr) {
            slowest = std::max(
                slowest, millisecondsFor([&] { QTest::mouseClick(window, Qt::LeftButton, {}, place); }));
            frame.presentMoment({});
            frame.showView(name);
        }
    }
    return slowest;
}

void passTime(WindowDriver& user, Duration span, double rate) {
    const TimePoint end = user.state().time + span;
    Simulation& simulation = user.window.cluster()->frame().context().simulation;
    simulation.setRate(rate);
    waitUntil(
        "simulated time passes", [&] { return user.state().time >= end; }, 20min);
    simulation.setRate(1);
}

void reportMemory(const std::string& what) {
    reportAtMost(what, residentMegabytes(QCoreApplication::applicationPid()), 250, " MB");
}

void useEveryView(Shape shape) {
    std::optional<Subject> servers;
    WindowDriver user;
    user.window.resize(1440, 900);
    if (shape.nodes <= 100) {
        user.connectTo(servers.emplace(shape).target());
    } else {
        // Only the app's own simulator can pass an hour quickly.
        user.open(shape.scenario());
        passTime(user, Timeline::kSpan - Timeline::kFineSpan, 60);
        passTime(user, Timeline::kFineSpan, 10);
        reportMemory("resident after an hour, simulator included");
    }
    std::vector<double> frames;
    double slowest = 0;
    for (const std::string& name : ClusterFrame::viewNames()) {
        const double entering = millisecondsFor([&] { user.window.cluster()->frame().showView(qs(name)); });
        if (user.window.cluster()->frame().currentView().objectName() != qs(name)) {
            continue; // a live cluster has no drills
        }
        letRun(300ms);
        std::vector<double> own{0};
        {
            const FrameMeter meter;
            letRun(5s);
            std::ranges::copy(meter.milliseconds, std::back_inserter(own));
        }
        const double input = slowestInput(user, qs(name));
        report(name, fmt::format("entering {:.0f} ms, slowest frame {:.1f} ms, slowest input {:.0f} ms",
                                 entering, std::ranges::max(own), input));
        frames.insert(frames.end(), own.begin() + 1, own.end());
        slowest = std::max({slowest, entering, input});
    }
    std::ranges::sort(frames);
    reportAtMost(fmt::format("p99 of {} frames", frames.size()), frames.at(frames.size() * 99 / 100), 16,
                 " ms");
    reportAtMost("slowest click, hover, zoom or switch", slowest, 50, " ms");
    reportMemory("resident after every view");
    user.window.cluster()->frame().showView("overview");
    user.window.showMinimized();
    letRun(500ms);
    const FrameMeter hidden;
    letRun(3s);
    reportAtMost("frames while minimised", static_cast<double>(hidden.milliseconds.size()), 0, "");
}

void passADay() {
    WindowDriver user;
    user.open(Shape().scenario());
    // The charts hold an hour, and the history's thinning has begun after two.
    passTime(user, 2h, 600);
    const double early = residentMegabytes(QCoreApplication::applicationPid());
    passTime(user, 22h, 600);
    const double late = residentMegabytes(QCoreApplication::applicationPid());
    report("resident after 2 and 24 hours", fmt::format("{:.0f} MB, {:.0f} MB", early, late));
    reportAtMost("growth", late / early, 1.05, "×");
}

void timeFirstFrames() {
    const QString folder = QCoreApplication::applicationDirPath();
    std::vector<double> empty;
    const double demo = medianOf(9, [&] {
        empty.push_back(timeProgram(folder + "/first_frame_empty_plot", {}));
        return timeProgram(folder + "/first_frame_demo", {});
    });
    reportTime("an empty QCustomPlot window", median(empty));
    reportTime("the demo with its data", demo);
    reportAtMost("longer", demo / median(empty), 5, "×");
    reportTime("with five minutes of its past too",
               medianOf(9, [&] { return timeProgram(folder + "/first_frame_demo", {"past"}); }));
}

} // namespace

Benchmarks windowBenchmarks() {
    Benchmarks all{{"window start", timeFirstFrames}, {"window memory over a day", passADay}};
    for (const Shape shape : allShapes()) {
        all.emplace_back("window " + shape.name(), [shape] { useEveryView(shape); });
    }
    return all;
}

} // namespace slotscope
