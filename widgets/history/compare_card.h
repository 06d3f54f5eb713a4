#pragma once

#include "widgets/parts/card.h"
#include "widgets/parts/view_context.h"

namespace slotscope {

class ExhibitTable;
class GrowthMap;
class Notice;
class Segmented;

/// What changed between any two of the present, a past moment and a file.
class CompareCard : public Card {
public:
    explicit CompareCard(ViewContext& context);

    /// For a side that is to be a moment while none has been picked.
    void suggestMoment(TimePoint time);
    /// Compares again, if a side is the present or has not been read.
    void refresh();
    const std::optional<Compared>& compared() const { return m_compared; }
    bool waiting() const { return m_waiting; }

protected:
    void resizeEvent(QResizeEvent*) override { showTable(); }
    void showEvent(QShowEvent*) override { showTable(); }

private:
    struct Side {
        ComparedSide chosen;
        Segmented* kinds = nullptr;
        Label* caption = nullptr;
    };

    QLayout* makeSide(int index, const QString& title);
    void choose(int index, ComparedSide::Kind kind);
    void followScrubber();
    void request();
    void showCompared(const Compared& compared);
    void showProblem(Token tone, const QString& text);
    void showSides();
    void showMap();
    void showTable();

    ViewContext& m_context;
    std::array<Side, 2> m_sides;
    int m_scrubbedSide = 0;
    std::optional<TimePoint> m_suggested;
    std::optional<Compared> m_compared;
    bool m_waiting = false;
    Label* m_summary;
    Notice* m_problem;
    Segmented* m_layers;
    GrowthMap* m_map;
    Segmented* m_tables;
    ExhibitTable* m_table;
    QWidget* m_results;
};

} // namespace slotscope
