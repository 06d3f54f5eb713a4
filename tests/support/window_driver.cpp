#include "tests/support/window_driver.h"

#include "app/gui/screenshot.h"
#include "sim/simulator.h"
#include "widgets/parts/data_table.h"

#include <QApplication>
#include <QCheckBox>
#include <QFileDialog>
#include <QLineEdit>

namespace slotscope {

WindowDriver::WindowDriver(LinkOptions link) : window(std::move(link)) {
    applyScheme(Scheme::Dark);
    window.resize(1280, 720);
    window.show();
}

void WindowDriver::open(const Target& target) {
    window.open(target);
    waitForData();
}

void WindowDriver::connectTo(const std::string& target) {
    type("target", target);
    click("connect");
    waitForData();
}

void WindowDriver::waitForData() {
    waitUntil("the cluster's data shows", [this] {
        return window.cluster() != nullptr && window.cluster()->latest().state &&
               !window.cluster()->latest().catchingUp && hasAllData(state());
    });
}

bool WindowDriver::says(const QString& words) {
    return std::ranges::any_of(window.findChildren<QLabel*>(), [&](const QLabel* label) {
        return label->isVisible() && label->text().contains(words);
    });
}

void WindowDriver::click(const QString& name) {
    waitUntil(name.toStdString() + " is enabled", [&] { return enabled(name); });
    QWidget& widget = await(name);
    // A check box takes clicks only on its mark and its text.
    QTest::mouseClick(&widget, Qt::LeftButton, {}, QPoint(8, widget.height() / 2));
}

void WindowDriver::type(const QString& name, const std::string& text) {
    auto& field = await<QLineEdit>(name);
    field.selectAll();
    QTest::keyClick(&field, Qt::Key_Delete);
    QTest::keyClicks(&field, qs(text));
}

std::string WindowDriver::rows(const QString& table) {
    std::string text;
    for (const TableRow& line : await<DataTable>(table).contents().rows()) {
        for (const Cell& cell : line.cells) {
            text += cell.text.toStdString() + "|";
        }
        text += '\n';
    }
    return text;
}

void WindowDriver::clickRow(const QString& table, const std::string& key) {
    auto& view = await<DataTable>(table);
    waitUntil("a row for " + key + " shows", [&] { return view.contents().rowOf(qs(key)) >= 0; });
    const QModelIndex index = view.indexOf(qs(key));
    view.scrollTo(index);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(index).center());
}

void WindowDriver::chooseFile(const std::string& path) {
    auto& dialog = await<QFileDialog>();
    dialog.findChild<QLineEdit*>("fileNameEdit")->setText(qs(path));
    static_cast<QDialog&>(dialog).accept();
}

void WindowDriver::checkMove(const std::string& slots, int shard) {
    click("showReshard");
    type("slotRanges", slots);
    clickRow("targets", std::to_string(shard));
    runChecks();
}

void WindowDriver::checkFailover(const NodeId& replica) {
    click("showFailover");
    clickRow("replicas", replica);
    runChecks();
}

void WindowDriver::runChecks() {
    click("next");
    await("after");
    click("next");
    waitUntil("the checks have run", [this] { return enabled("recheck"); });
}

void WindowDriver::acceptRisks() {
    for (QCheckBox* box : window.findChildren<QCheckBox*>("accept")) {
        if (box->isVisible()) {
            box->click();
        }
    }
}

std::string WindowDriver::applyPreviewed() {
    await("after");
    click("next");
    click("next");
    return outcome();
}

MainWindow& WindowDriver::otherWindow() {
    MainWindow* other = nullptr;
    waitUntil("another window shows", [&] {
        for (QWidget* top : QApplication::topLevelWidgets()) {
            if (top != &window && top->isVisible() && other == nullptr) {
                other = qobject_cast<MainWindow*>(top);
            }
        }
        return other != nullptr;
    });
    return *other;
}

void WindowDriver::photograph(const QString& name) {
    if (const QString folder = qEnvironmentVariable("SLOTSCOPE_PHOTOS"); !folder.isEmpty()) {
        QWidget* dialog = shown<QDialog>();
        if (const auto saved =
                saveScreenshot(dialog != nullptr ? *dialog : window, folder + "/" + name + ".png");
            !saved) {
            throw std::runtime_error(saved.error().message);
        }
    }
}

void WindowDriver::sendToSimulator(const Address& address, const Command& command) {
    Session& session = window.cluster()->session();
    std::unique_ptr<Connection> connection;
    std::atomic<bool> answered = false;
    session.withSimulator([&](Simulator& simulator) {
        connection = simulator.open(address);
        connection->send({command}, 3s, [&](const auto&) { answered = true; });
    });
    waitUntil("the node has answered", [&] { return answered.load(); });
    session.withSimulator([&](Simulator&) { connection.reset(); });
}

std::string WindowDriver::outcome() {
    const std::string headline = text("outcome");
    return headline.starts_with("Done") ? headline : headline + ": " + text("outcomeMessage");
}

} // namespace slotscope
