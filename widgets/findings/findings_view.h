#pragma once

#include "widgets/parts/view.h"
#include "widgets/parts/view_context.h"

#include <QButtonGroup>

class QBoxLayout;
class QLabel;

namespace slotscope {

class FindingPage;
class FindingTile;
class IconLabel;
class Label;
class RuleCard;

/// What is wrong, the gravest first, and one finding in full.
class FindingsView : public View {
public:
    explicit FindingsView(ViewContext& context);
    bool complete() const override;
    void pick(const std::string& code);

protected:
    void redraw() override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QWidget* makeEmptyPage(Navigation& navigation);

    Label* m_summary;
    QBoxLayout* m_list;
    std::vector<FindingTile*> m_tiles;
    QButtonGroup m_oneOf;
    RuleCard* m_rules;
    FindingPage* m_page;
    QWidget* m_pageArea;
    IconLabel* m_verdictIcon;
    Label* m_verdict;
    QLabel* m_verdictDetail;
    QWidget* m_empty;
    std::string m_picked;
};

} // namespace slotscope
