#include "app/gui/exporter.h"

#include "app/gui/export_report.h"
#include "store/csv.h"
#include "store/document.h"
#include "store/snapshot.h"
#include "store/text_report.h"
#include "store/times.h"
#include "widgets/charts/chart_overlay.h"
#include "widgets/charts/slot_card.h"
#include "widgets/export/pictures.h"
#include "widgets/export/table_exhibit.h"
#include "widgets/frame/cluster_frame.h"
#include "widgets/history/compare_card.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/data_table.h"
#include "widgets/parts/status.h"

#include <QApplication>
#include <QBuffer>
#include <QClipboard>
#include <QFileDialog>
#include <QKeyEvent>
#include <QMenu>
#include <QMouseEvent>

namespace slotscope {
namespace {

/// From and to; none unless it is part of a comparison.
std::vector<std::string> comparedSides(const Exportable& source) {
    const CompareCard* card = enclosing<CompareCard>(source.widget);
    return card != nullptr && card->compared() ? std::vector{describeMoment(*card->compared()->before),
                                                             describeMoment(*card->compared()->after)}
                                               : std::vector<std::string>();
}

QImage pictureWithOrigin(const Exportable& source, const Observation& shown) {
    if (const auto* chart = dynamic_cast<ChartOverlay*>(source.widget.data());
        chart != nullptr && chart->zoomed()) {
        return titledPicture(source,
                             qs(fmt::format("{} to {}, with the figures of its end. Taken of {}",
                                            formatTime(chart->data().from), formatTime(chart->data().to),
                                            describeMoment(*shown.state))));
    }
    const auto sides = comparedSides(source);
    return titledPicture(source, qs(sides.empty() ? describeMoment(*shown.state)
                                                  : fmt::format("From {} to {}", sides[0], sides[1])));
}

bool hasCsv(const Exportable& source) {
    const auto* chart = dynamic_cast<ChartOverlay*>(source.widget.data());
    return chart != nullptr
               ? !chart->data().sources.empty()
               : source.kind == Exportable::Kind::Table || enclosing<SlotCard>(source.widget) != nullptr;
}

std::vector<ReportedRun> reportedRuns(const Session& session, const ClusterState& state) {
    std::vector<ReportedRun> runs;
    for (const JournalRun& run : session.runs(*state.topology)) {
        if (state.origin.kind != Origin::Kind::Past || run.started <= state.time) {
            runs.push_back({run, session.rowsOf(run)});
        }
    }
    return runs;
}

/// The last hour's, which may have begun before the cluster was opened.
std::vector<Event> recordedEvents(Session& session, const ClusterState& state) {
    const auto overview = session.history().and_then([&](const std::shared_ptr<const History>& history) {
        return history->overview({state.time - Timeline::kSpan, state.time}, 1);
    });
    return overview ? overview->timeline.events() : std::vector<Event>();
}

QString suggestedFileName(const QString& subject, const QString& suffix) {
    static const QRegularExpression separators("[^a-z0-9]+");
    return ("slotscope " + subject + QDateTime::currentDateTime().toString(" yyyyMMdd HHmmss"))
               .toLower()
               .replace(separators, "-") +
           "." + suffix;
}

} // namespace

Exporter::Exporter(ClusterFrame& frame, const std::shared_ptr<Session>& session, Background& background,
                   std::function<Observation()> shown)
    : QObject(&frame), m_frame(frame), m_session(session), m_background(background),
      m_shown(std::move(shown)), m_keyNames(new QAction("Keep &key names", this)) {
    m_keyNames->setObjectName("keepKeyNames");
    m_keyNames->setCheckable(true);
    // The sidebar's button has the snapshot's shortcut.
    QAction* snapshot = makeAction(this, "saveSnapshot", "Save a &snapshot…\tCtrl+S",
                                   std::bind_front(&Exporter::saveSnapshotOf, this));
    QAction* report =
        makeAction(this, "saveReport", "Save a PDF &report…", std::bind_front(&Exporter::saveReportOf, this));
    QAction* summary = makeAction(this, "copySummary", "&Copy a summary for a ticket",
                                  std::bind_front(&Exporter::copySummaryOf, this));
    report->setShortcut(QString("Ctrl+P"));
    summary->setShortcut(QString("Ctrl+Shift+C"));
    m_wholeExports = {snapshot, report, summary};
    frame.addActions(m_wholeExports);

    QPushButton* button = makeButton("exportMenu", "Export", ButtonKind::Quiet, "download");
    button->setShortcut(QString("Ctrl+Shift+E"));
    button->setToolTip("Ctrl+Shift+E");
    frame.addHeaderTool(button);
    connect(button, &QPushButton::clicked, this, [this, button] { openMenu(button); });
    connect(&frame, &ClusterFrame::exportRequested, snapshot, &QAction::trigger);
    connect(m_keyNames, &QAction::toggled, button,
            [button](bool kept) { button->setText(kept ? "Export with key names" : "Export"); });
    // Views make tables and dialogs as they go, so no list of widgets to watch would stay whole.
    qApp->installEventFilter(this);
}

bool Exporter::eventFilter(QObject* watched, QEvent* event) {
    if (!watched->isWidgetType()) {
        return false;
    }
    auto* part = static_cast<QWidget*>(watched);
    if (event->type() == QEvent::KeyPress) {
        const QKeyCombination keys = static_cast<QKeyEvent*>(event)->keyCombination();
        return (keys.key() == Qt::Key_Menu || keys == (Qt::SHIFT | Qt::Key_F10)) &&
               openMenuFor(part, part->mapToGlobal(part->rect().center()));
    }
    // Qt's own context menu event comes with the press, which on a map may be the start of a drag.
    const bool press = event->type() == QEvent::MouseButtonPress;
    if (press || event->type() == QEvent::MouseButtonRelease) {
        const auto* mouse = static_cast<QMouseEvent*>(event);
        const QPointF place = mouse->globalPosition();
        const bool right = mouse->button() == Qt::RightButton;
        const auto start = std::exchange(m_rightPress, press && right ? std::optional(place) : std::nullopt);
        if (!press && right && start &&
            (place - *start).manhattanLength() < QApplication::startDragDistance()) {
            openMenuFor(part, place.toPoint());
        }
        // A table would pick the row, and its view would move on from what was to be exported.
        return press && right && enclosing<DataTable>(part) != nullptr;
    }
    return false;
}

QMenu* Exporter::makeMenu(QWidget* parent) {
    auto* menu = new QMenu(parent);
    menu->setAccessibleName("Export");
    connect(menu, &QMenu::aboutToHide, menu, &QObject::deleteLater);
    return menu;
}

void Exporter::openMenu(QWidget* button) {
    QMenu* menu = makeMenu(&m_frame);
    menu->addActions(m_wholeExports);
    menu->addSeparator();
    for (const Exportable& source : exportablesIn(m_frame)) {
        offer(*menu->addMenu(plainCaption(source.title)), source);
    }
    menu->addSeparator();
    menu->addAction(m_keyNames);
    menu->popup(
        button->mapToGlobal(QPoint(button->width() - menu->sizeHint().width(), button->height() + 4)));
}

bool Exporter::openMenuFor(QWidget* part, QPoint place) {
    const auto source = enclosing<ClusterFrame>(part) == &m_frame ? exportableAt(part) : std::nullopt;
    if (!source) {
        return false;
    }
    QMenu* menu = makeMenu(source->widget);
    offer(*menu, *source);
    if (source->kind == Exportable::Kind::Table) {
        menu->addSeparator();
        menu->addAction(m_keyNames);
    }
    menu->popup(place);
    return true;
}

void Exporter::offer(QMenu& menu, const Exportable& source) {
    const auto add = [&](const QString& name, const QString& text, const Export& run) {
        menu.addAction(makeAction(&menu, name, text, [source, run](const Observation& shown) {
            if (source.widget && source.widget->isVisible()) {
                run(shown);
            }
        }));
    };
    if (source.kind != Exportable::Kind::Table) {
        add("copyPicture", "&Copy the picture", [this, source](const Observation& shown) {
            QGuiApplication::clipboard()->setImage(pictureWithOrigin(source, shown));
            m_frame.notice().say(Token::Good, "Copied a picture of " + source.title + ".");
        });
        add("savePicture", "Save as &PNG…", std::bind_front(&Exporter::savePicture, this, source));
    }
    if (hasCsv(source)) {
        add("saveCsv", "Save as C&SV…", std::bind_front(&Exporter::saveTable, this, source));
    }
}

QAction* Exporter::makeAction(QObject* owner, const QString& name, const QString& text, Export run) {
    auto* action = new QAction(text, owner);
    action->setObjectName(name);
    connect(action, &QAction::triggered, this, [this, run = std::move(run)] {
        if (const Observation shown = m_shown(); shown.state) {
            run(shown);
        } else {
            m_frame.notice().say(Token::Warning,
                                 "There is nothing to export yet. Try again once the nodes have answered.");
        }
    });
    return action;
}

void Exporter::saveSnapshotOf(const Observation& shown) {
    save(&m_frame, {"Snapshots", "json"}, {}, namesRemark(),
         [shown, names = withKeyNames()](const auto& path) { return saveSnapshot(shown, path, {names}); });
}

void Exporter::copySummaryOf(const Observation& shown) {
    QGuiApplication::clipboard()->setText(qs(summaryText(shown, withKeyNames())));
    m_frame.notice().say(Token::Good, "Copied the summary" + namesRemark());
}

void Exporter::saveReportOf(const Observation& shown) {
    save(&m_frame, {"Reports", "pdf"}, "report", namesRemark(),
         [report = PdfReport(shown, withKeyNames()), state = shown.state,
          weak = m_session](const auto& path) -> Result<> {
             const auto session = weak.lock();
             if (!session) {
                 return badInput("The cluster was closed before its journal was read.");
             }
             return report.save(reportedRuns(*session, *state), recordedEvents(*session, *state), path);
         });
}

void Exporter::savePicture(const Exportable& source, const Observation& shown) {
    save(source.widget, {"Pictures", "png"}, source.title, ".",
         [image = pictureWithOrigin(source, shown)](const auto& path) -> Result<> {
             QBuffer png;
             if (!image.save(&png, "PNG")) {
                 return badInput("Cannot encode the picture for {}.", path.string());
             }
             return writeFile(path, png.data(), "picture");
         });
}

void Exporter::saveTable(const Exportable& source, const Observation& shown) {
    std::function<std::string()> csv = [state = shown.state] { return slotsCsv(*state); };
    QString remark = ".";
    if (auto* table = qobject_cast<DataTable*>(source.widget)) {
        Exhibit exhibit = exportedExhibit(*table, shown, withKeyNames());
        if (const auto sides = comparedSides(source); !sides.empty()) {
            exhibit.headings.insert(exhibit.headings.end(), {"Compared from", "Compared to"});
            for (Exhibit::Row& row : exhibit.rows) {
                row.cells.insert(row.cells.end(), {{sides[0]}, {sides[1]}});
            }
        }
        csv = [exhibit, shown] { return exhibitCsv(exhibit, shown, true); };
        remark = (exhibit.nameHeading.empty() ? remark : namesRemark()) +
                 (exhibit.omitted > 0
                      ? qs(" Like the table, it leaves out " + counted(exhibit.omitted, "row") + ".")
                      : "");
    } else if (const auto* chart = dynamic_cast<ChartOverlay*>(source.widget.data())) {
        csv = [shown, series = chart->data().sources, since = chart->data().from, until = chart->data().to] {
            return seriesCsv(shown.timeline, series, since, until);
        };
    }
    save(source.widget, {"Tables", "csv"}, source.title, remark,
         [csv](const auto& path) { return saveCsv(csv(), path); });
}

void Exporter::save(QWidget* asker, const FileKind& kind, const QString& subject, const QString& remark,
                    Writer write) {
    // A dialog within the frame is modal, and would block a file dialog that is not its own.
    auto* dialog = new QFileDialog(asker->window() == m_frame.window() ? &m_frame : asker->window(), "Export",
                                   m_folder, kind.noun + " (*." + kind.suffix + ");;All files (*)");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(kind.suffix);
    dialog->selectFile(suggestedFileName(subject, kind.suffix));
    connect(dialog, &QFileDialog::fileSelected, this,
            [this, remark, write = std::move(write)](const QString& path) {
                m_folder = QFileInfo(path).path();
                m_frame.notice().clear();
                m_background.run(
                    this, [write, path] { return write(path.toStdString()); },
                    [this, path, remark](const Result<>& saved) {
                        m_frame.notice().say(saved ? Token::Good : Token::Danger,
                                             saved ? "Saved " + path + remark : qs(saved.error().message));
                    });
            });
    dialog->open();
}

bool Exporter::withKeyNames() const {
    return m_keyNames->isChecked();
}

QString Exporter::namesRemark() const {
    return withKeyNames() ? ", with key names." : ", with aliases for key names.";
}

} // namespace slotscope
