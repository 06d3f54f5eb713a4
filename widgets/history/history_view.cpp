#include "widgets/history/history_view.h"

#include "widgets/history/compare_card.h"
#include "widgets/history/scrubber.h"
#include "widgets/history/time_text.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/data_table.h"
#include "widgets/parts/status.h"

#include <QCheckBox>
#include <QFileDialog>

namespace slotscope {
namespace {

constexpr std::array<Duration, 4> kHistorySpans{1h, 24h, 7 * 24h, 0s};

/// A snapshot's own series, with no moment to go to.
Rewind::Reading seriesOfSnapshot(const Observation& snapshot) {
    Rewind::Reading reading{{}, {.timeline = snapshot.timeline}};
    std::vector<TimeRange>& spans = reading.overview.spans;
    const Duration longest = longestStep(snapshot);
    bool broken = false;
    for (const Sample& sample : snapshot.timeline.series(SeriesKey::cluster(Metric::Memory))) {
        // What lies further back is thinned, and has its gaps marked.
        const bool dense = !spans.empty() && spans.back().to > snapshot.state->time - Timeline::kSpan;
        if (spans.empty() || ((dense || broken) && sample.time - spans.back().to > longest)) {
            spans.push_back({sample.time});
        }
        spans.back().to = sample.time;
        broken = sample.gap();
    }
    if (spans.empty() || spans.front().from == spans.back().to) {
        return {};
    }
    reading.range = {spans.front().from, spans.back().to};
    return reading;
}

} // namespace

HistoryView::HistoryView(ViewContext& context)
    : m_context(context), m_recording(new Badge),
      m_spans(new Segmented("Time shown", {"Hour", "Day", "Week", "All"})),
      m_trouble(new Notice("recordingTrouble")), m_empty(new Notice("noHistory")), m_scrubber(new Scrubber),
      m_events(new DataTable("events", "Events, the latest first", {{"When", 9}, {"What", 36}})),
      m_save(makeButton("saveRange", {}, ButtonKind::Plain, "download")),
      m_keyNames(new QCheckBox("Keep key names")), m_eventCard(new Card("Events", {{m_events, 1}})),
      m_compare(new CompareCard(context)) {
    m_recording->setObjectName("recording");
    m_keyNames->setObjectName("rangeKeyNames");
    m_keyNames->setToolTip("Otherwise key names and hash tags become aliases");
    m_events->setRowHeight(27);
    m_events->setEmptyText("None in this time.");
    m_eventCard->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_eventCard->hide();
    QWidget* saving = boxed(row({m_save, m_keyNames, kSpring}));
    auto* timeline = new Card(context.recorded() ? "Recorded time" : "History",
                              {m_trouble, m_empty, {m_scrubber, 1}, saving});
    timeline->addTool(m_recording);
    timeline->addTool(m_spans);
    m_recording->hide();
    m_spans->setVisible(context.recorded());
    saving->setVisible(context.recorded());
    m_save->setEnabled(false);
    m_page = fill(this, column({{row({{timeline, 3}, {m_eventCard, 2}}), 2}, {m_compare, 3}}), kPageMargin);
    showPosition({});

    m_rereading.setInterval(10s);
    connect(&m_rereading, &QTimer::timeout, this, [this] {
        if (!m_scrubber->dragging()) {
            read();
        }
    });
    connect(m_spans, &Segmented::chosen, this, &HistoryView::read);
    connect(m_save, &QPushButton::clicked, this, &HistoryView::chooseFileToSave);
    connect(m_events, &DataTable::picked, this, [this](const QString& key) {
        if (!key.isEmpty()) {
            m_scrubber->goToEvent(m_eventTimes.at(key.toInt()));
        }
    });
    connectToRewind();
}

void HistoryView::connectToRewind() {
    Rewind* rewind = &m_context.rewind;
    connect(m_scrubber, &Scrubber::scrubbed, this, [this, rewind](TimePoint time) {
        m_save->setText(m_scrubber->marked() ? "Save the marked range as a snapshot…"
                                             : "Save this range as a snapshot…");
        Q_EMIT rewind->momentWanted(time);
    });
    connect(m_scrubber, &Scrubber::presentWanted, rewind, &Rewind::presentWanted);
    connect(rewind, &Rewind::presentWanted, this, [this] { showPosition({}); });
    connect(rewind, &Rewind::momentFailed, this, [this, rewind] {
        showPosition(rewind->inPast() ? std::optional(rewind->moment()->time) : std::nullopt);
    });
    connect(rewind, &Rewind::overviewRead, this, &HistoryView::showReading);
    connect(rewind, &Rewind::recordingSeen, this, &HistoryView::showRecording);
}

bool HistoryView::complete() const {
    return m_answered && !m_compare->waiting();
}

void HistoryView::redraw() {
    if (!m_context.recorded()) {
        showReading(seriesOfSnapshot(observation()));
    } else if (!m_rereading.isActive() && !observation().catchingUp) {
        m_rereading.start();
        read();
    }
}

void HistoryView::hideEvent(QHideEvent*) {
    m_rereading.stop();
}

void HistoryView::showEvent(QShowEvent*) {
    invalidate();
}

void HistoryView::read() {
    Q_EMIT m_context.rewind.overviewWanted(kHistorySpans.at(m_spans->current()));
}

void HistoryView::showReading(Rewind::Reading reading) {
    const HistoryOverview& overview = reading.overview;
    const bool any = !overview.spans.empty();
    // A young history would be a sliver at the end of an empty hour.
    if (!m_answered && any && m_context.recorded() && overview.spans.front().from > reading.range.from) {
        m_spans->setCurrent(static_cast<int>(kHistorySpans.size()) - 1);
        reading.range.from = overview.spans.front().from;
    }
    m_answered = true;
    if (!reading.problem.isEmpty()) {
        m_empty->say(Token::Danger, reading.problem);
    } else if (m_context.origin.kind == Origin::Kind::NodeList) {
        m_empty->say(Token::Accent, "A list of nodes has no history. Connect to the cluster to record one.");
    } else if (!m_context.recorded()) {
        m_empty->say(Token::Accent,
                     any ? "A snapshot has no history to go back in: only its series and events."
                         : "A snapshot has no history. Connect to the cluster to record one.");
    } else {
        m_empty->say(Token::Accent,
                     any ? "" : "Nothing is recorded yet. The first moment takes a few seconds.");
    }
    m_scrubber->setVisible(any);
    m_eventCard->setVisible(any);
    m_page->setStretch(0, any ? 2 : 0);
    m_save->setEnabled(!overview.moments.empty());
    if (!overview.moments.empty()) {
        // A recording's first moment has neither rates nor slot figures.
        m_compare->suggestMoment(overview.moments[std::min<std::size_t>(1, overview.moments.size() - 1)]);
    }
    showEvents(overview.timeline.events());
    m_scrubber->setReading(std::move(reading));
    m_compare->refresh();
}

void HistoryView::showEvents(const std::vector<Event>& events) {
    std::vector<TimePoint> times;
    std::vector<TableRow> rows;
    for (const Event& event : events) {
        const bool today = localTime(event.time).date() == localTime(events.back().time).date();
        rows.push_back({QString::number(times.size()),
                        0,
                        {{.text = localTime(event.time).toString(today ? "HH:mm:ss" : "ddd HH:mm"),
                          .ink = Token::Muted,
                          .tip = momentText(event.time)},
                         {.text = qs(event.text), .tip = qs(event.text)}}});
        times.push_back(event.time);
    }
    std::ranges::reverse(rows);
    if (times.empty() || m_eventTimes.empty() || times.front() != m_eventTimes.front()) {
        m_events->setPickedKey({});
    }
    m_eventTimes = std::move(times);
    m_events->setRows(std::move(rows));
}

void HistoryView::showRecording(const RecordingStatus& status) {
    using State = RecordingStatus::State;
    const bool stopped = status.state == State::Stopped;
    m_recording->set(stopped                      ? Token::Danger
                     : status.state == State::Off ? Token::Muted
                                                  : Token::Good,
                     stopped                            ? "Recording has stopped"
                     : status.state == State::On        ? "Recording"
                     : status.state == State::Elsewhere ? "Recorded elsewhere"
                                                        : "Not recording");
    m_recording->show();
    m_trouble->say(stopped ? Token::Danger : Token::Accent, qs(status.reason));
}

void HistoryView::showPosition(std::optional<TimePoint> time) {
    m_scrubber->setPosition(time);
    m_events->setPickedKey({});
    m_save->setText("Save this range as a snapshot…");
}

void HistoryView::chooseFileToSave() {
    const TimeRange range = m_scrubber->range();
    auto* dialog = new QFileDialog(
        this, "Save " + briefMomentText(range.from) + " to " + briefMomentText(range.to) + " as a snapshot",
        {}, "Snapshots (*.json);;All files (*)");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix("json");
    dialog->selectFile(localTime(range.to).toString("'slotscope-'yyyyMMdd-HHmmss'.json'"));
    connect(dialog, &QFileDialog::fileSelected, this, [this, range](const QString& path) {
        Q_EMIT m_context.rewind.snapshotWanted(range, path, m_keyNames->isChecked());
    });
    dialog->open();
}

} // namespace slotscope
