#include "widgets/history/compare_card.h"

#include "widgets/history/growth_map.h"
#include "widgets/history/time_text.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/exhibit_table.h"
#include "widgets/parts/status.h"

#include <QFileDialog>

namespace slotscope {

CompareCard::CompareCard(ViewContext& context)
    : Card("Compare"), m_context(context), m_summary(new Label({}, TextStyle::Muted)),
      m_problem(new Notice("compareProblem")),
      m_layers(new Segmented("Growth in", {"Keys", "Memory", "Traffic"})), m_map(new GrowthMap),
      m_tables(new Segmented("Changes to list", {"Shards", "Slots moved", "Nodes", "Slots that changed"})),
      m_table(new ExhibitTable(context.navigation)) {
    m_summary->setObjectName("changes");
    addTool(m_summary);
    QWidget* map = boxed(column({m_layers, {m_map, 1}, m_map->legend()}, 8));
    QWidget* table = boxed(column({m_tables, {m_table, 1}}, 8));
    for (QWidget* half : {map, table}) {
        half->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    }
    m_results = boxed(row({{map, 3}, {table, 5}}, 20));
    m_results->setMinimumHeight(200);
    m_results->hide();
    m_sides[0].chosen.kind = context.recorded() ? ComparedSide::Kind::Moment : ComparedSide::Kind::File;
    body()->addLayout(row({{makeSide(0, "From"), 1}, {makeSide(1, "To"), 1}}));
    body()->addWidget(m_problem);
    body()->addWidget(m_results, 1);
    body()->addStretch(0);
    showSides();

    connect(m_layers, &Segmented::chosen, this, &CompareCard::showMap);
    connect(m_tables, &Segmented::chosen, this, &CompareCard::showTable);
    connect(&context.rewind, &Rewind::moved, this, &CompareCard::followScrubber);
    connect(&context.rewind, &Rewind::compared, this, &CompareCard::showCompared);
}

QLayout* CompareCard::makeSide(int index, const QString& title) {
    Side& side = m_sides.at(index);
    const QString now = m_context.origin.canOperate() ? "Live" : m_context.recorded() ? "Latest" : "This one";
    side.kinds = new Segmented("Compare " + title.toLower(), {now, "Moment", "File…"});
    side.kinds->setObjectName("compare" + title);
    auto* moment = side.kinds->findChild<QPushButton*>("Moment");
    moment->setToolTip("The timeline then moves this side");
    moment->setHidden(!m_context.recorded());
    side.caption = new Label({}, TextStyle::Caption);
    side.caption->setObjectName("compared" + title);
    side.caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(side.kinds, &Segmented::chosen, this,
            [this, index](int kind) { choose(index, static_cast<ComparedSide::Kind>(kind)); });
    return row({new Label(title, TextStyle::Muted), side.kinds, {side.caption, 1}}, 8);
}

void CompareCard::choose(int index, ComparedSide::Kind kind) {
    ComparedSide& side = m_sides.at(index).chosen;
    if (kind == ComparedSide::Kind::File) {
        // The side stays as it is until a file is chosen.
        showSides();
        auto* dialog = new QFileDialog(this, "Compare with a snapshot or a list of nodes");
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setFileMode(QFileDialog::ExistingFile);
        connect(dialog, &QFileDialog::fileSelected, this, [this, &side](const QString& path) {
            side = {.kind = ComparedSide::Kind::File, .path = path};
            request();
        });
        dialog->open();
        return;
    }
    if (kind == ComparedSide::Kind::Moment) {
        m_scrubbedSide = index;
    }
    if (const StatePtr& moment = m_context.rewind.moment(); side.kind != kind) {
        side = kind == ComparedSide::Kind::Moment && moment ? ComparedSide{kind, moment->time, {}, moment}
                                                            : ComparedSide{kind};
    }
    request();
}

void CompareCard::followScrubber() {
    if (m_sides.at(m_scrubbedSide).chosen.kind != ComparedSide::Kind::Moment) {
        m_scrubbedSide = 1 - m_scrubbedSide;
    }
    ComparedSide& side = m_sides.at(m_scrubbedSide).chosen;
    if (const StatePtr& moment = m_context.rewind.moment();
        moment && side.kind == ComparedSide::Kind::Moment) {
        side = {side.kind, moment->time, {}, moment};
        request();
    }
}

void CompareCard::suggestMoment(TimePoint time) {
    for (Side& side : m_sides) {
        // A recording's first moment has no figures, so it gives way to the next.
        if (const ComparedSide& chosen = side.chosen;
            chosen.kind == ComparedSide::Kind::Moment && chosen.time == m_suggested && time != m_suggested &&
            !m_context.rewind.inPast() && chosen.state && !chosen.state->slots.keys.available()) {
            side.chosen = {ComparedSide::Kind::Moment};
        }
    }
    m_suggested = time;
}

void CompareCard::refresh() {
    if (std::ranges::any_of(m_sides, [](const Side& side) {
            return side.chosen.kind == ComparedSide::Kind::Now || !side.chosen.state;
        })) {
        request();
    }
}

void CompareCard::request() {
    showSides();
    for (Side& side : m_sides) {
        ComparedSide& chosen = side.chosen;
        chosen.time = chosen.time ? chosen.time : m_suggested;
        if (chosen.kind == ComparedSide::Kind::Moment
                ? !chosen.time
                : chosen.kind == ComparedSide::Kind::File && chosen.path.isEmpty()) {
            showProblem(Token::Accent,
                        "Press File… and choose a snapshot or a list of nodes, to see which slots moved, "
                        "which nodes changed and what grew.");
            return;
        }
    }
    m_waiting = true;
    Q_EMIT m_context.rewind.comparisonWanted(m_sides[0].chosen, m_sides[1].chosen);
}

void CompareCard::showCompared(const Compared& compared) {
    if (!std::exchange(m_waiting, false)) {
        return;
    }
    if (!compared.problem.isEmpty()) {
        showProblem(Token::Danger, compared.problem);
        return;
    }
    m_compared = compared;
    m_sides[0].chosen.state = compared.before;
    m_sides[1].chosen.state = compared.after;
    m_summary->setText(qs(compared.changes.summary()));
    m_summary->setInk(compared.changes.related ? Token::Text : Token::Warning);
    m_problem->say(Token::Warning, compared.before->time > compared.after->time
                                       ? "From is later than To, so what grew shows as a fall."
                                       : "");
    m_results->show();
    showSides();
    showMap();
    showTable();
}

void CompareCard::showProblem(Token tone, const QString& text) {
    m_waiting = false;
    m_compared.reset();
    m_summary->clear();
    m_results->hide();
    m_problem->say(tone, text);
}

void CompareCard::showSides() {
    for (const Side& side : m_sides) {
        const ComparedSide& chosen = side.chosen;
        side.kinds->setCurrent(static_cast<int>(chosen.kind));
        QStringList words{QFileInfo(chosen.path).fileName(),
                          chosen.state ? briefMomentText(chosen.state->time) : ""};
        if (chosen.kind == ComparedSide::Kind::Moment && &side == &m_sides.at(m_scrubbedSide)) {
            words << "follows the timeline";
        }
        words.removeAll("");
        side.caption->setText(words.join(" · "));
    }
}

void CompareCard::showMap() {
    if (m_compared) {
        const Comparison& changes = m_compared->changes;
        const std::array layers{&changes.keyGrowth, &changes.memoryGrowth, &changes.trafficGrowth};
        m_map->setGrowth(m_compared->after, *layers.at(m_layers->current()));
        m_map->setHighlight(changes.movedSlots);
    }
}

void CompareCard::showTable() {
    constexpr int kWidthForTotals = 1400;
    if (!m_compared) {
        return;
    }
    const Comparison& changes = m_compared->changes;
    const std::array tables{&changes.shards, &changes.moves, &changes.nodes, &changes.slots};
    Exhibit exhibit = *tables.at(m_tables->current());
    const bool brief = m_tables->current() == 0 && width() < kWidthForTotals;
    m_table->leaveOut(brief ? std::vector<std::string>{"Slots", "Keys", "Commands"}
                            : std::vector<std::string>());
    m_table->setExhibit(std::move(exhibit), *m_compared->after);
}

} // namespace slotscope
