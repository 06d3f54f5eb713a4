#include "widgets/operations/run_rows.h"

#include "plan/standing.h"

#include <QDateTime>

namespace slotscope {
namespace {

QString dayAndTime(TimePoint time) {
    const QDateTime local = QDateTime::fromMSecsSinceEpoch(time.time_since_epoch() / 1ms);
    return local.date() == QDate::currentDate() ? clockText(time) : local.toString("d MMM HH:mm");
}

Cell textCell(const std::string& text, Token ink = Token::Text) {
    return {.text = qs(text), .ink = ink, .tip = qs(text)};
}

} // namespace

std::vector<TableColumn> runColumns() {
    return {{"Plan", 22}, {"State", 11}, {"Started", 11, TableColumn::Kind::Number}};
}

std::vector<TableRow> runRows(const std::vector<JournalRun>& runs) {
    std::vector<TableRow> rows;
    rows.reserve(runs.size());
    for (const JournalRun& run : runs) {
        rows.push_back({QString::number(run.id),
                        0,
                        {textCell(run.plan.title),
                         runStateCell(run),
                         {.text = dayAndTime(run.started), .ink = Token::Muted}}});
    }
    return rows;
}

Cell runStateCell(const JournalRun& run) {
    constexpr std::array kInks{Token::Accent, Token::Muted, Token::Good,
                               Token::Muted,  Token::Muted, Token::Danger};
    if (run.unfinished) {
        return {.text = "Unfinished", .ink = Token::Warning};
    }
    QString name = qs(kRunStateNames[static_cast<int>(run.state)]);
    name[0] = name[0].toUpper();
    return {.text = name, .ink = kInks[static_cast<int>(run.state)]};
}

std::vector<TableColumn> stepColumns() {
    return {{"Step", 9}, {"What happened", 42}, {"", 8, TableColumn::Kind::Number}};
}

std::vector<TableRow> stepRows(const JournalRun& run, const std::vector<JournalRun::Row>& journal,
                               const Topology& topology) {
    // The map says where a plan stands now, which is nothing to go by for one that is long over.
    const bool current = run.unfinished || run.state == JournalRun::State::Running;
    std::vector<TableRow> rows;
    auto entry = journal.begin();
    for (int index = 0; index < std::ssize(run.plan.steps); ++index) {
        const Step& step = run.plan.steps[index];
        const bool done = current ? isDone(step, topology) : run.state == JournalRun::State::Done;
        rows.push_back({QString("step%1").arg(index),
                        0,
                        {{QString("Step %1").arg(index + 1)},
                         textCell(describe(step)),
                         {.text = done      ? "Done"
                                  : current ? "To do"
                                            : "",
                          .ink = done ? Token::Good : Token::Warning}}});
        for (; entry != journal.end() && entry->step <= index; ++entry) {
            rows.push_back({QString::number(entry - journal.begin()),
                            0,
                            {{.text = clockText(entry->time), .ink = Token::Muted},
                             textCell(entry->text, Token::Muted),
                             {}},
                            true});
        }
    }
    return rows;
}

} // namespace slotscope
