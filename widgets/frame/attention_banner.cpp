#include "widgets/frame/attention_banner.h"

#include "widgets/parts/controls.h"

namespace slotscope {

AttentionBanner::AttentionBanner(ViewContext& context)
    : Notice("banner"), m_context(context), m_action(makeButton("bannerAction", {})),
      m_dismiss(makeButton("bannerDismiss", "Not now", ButtonKind::Quiet)) {
    addTool(m_action);
    addTool(m_dismiss);
    connect(&context.runs, &RunLog::changed, this, &AttentionBanner::refresh);
    connect(&context.lock, &OperationLock::changed, this, &AttentionBanner::refresh);
    connect(m_action, &QPushButton::clicked, this, &AttentionBanner::act);
    connect(m_dismiss, &QPushButton::clicked, this, [this] {
        m_dismissed.insert(identityOf(m_shown));
        refresh();
    });
}

void AttentionBanner::setState(const StatePtr& state) {
    m_state = state;
    refresh();
}

void AttentionBanner::setOffering(bool offering) {
    if (std::exchange(m_offering, offering) != offering) {
        refresh();
    }
}

void AttentionBanner::refresh() {
    if (!m_state || !m_context.canOperate()) {
        clear();
        return;
    }
    const JournalRun* run = m_context.runs.unfinished();
    auto all = attentionFor(*m_state, m_context.ownMoves, run != nullptr ? &run->plan : nullptr);
    std::erase_if(all, [this](const Attention& attention) {
        return attention.kind != Attention::Kind::ForeignMove &&
               (!m_offering || m_dismissed.contains(identityOf(attention)));
    });
    if (all.empty()) {
        clear();
        return;
    }
    m_shown = all.front();
    const bool offer = m_shown.kind != Attention::Kind::ForeignMove;
    m_action->setText(m_shown.kind == Attention::Kind::UnfinishedPlan ? "Finish…" : "Repair…");
    m_action->setVisible(offer);
    m_dismiss->setVisible(offer);
    say(offer ? Token::Warning : Token::Accent, qs(m_shown.text));
}

void AttentionBanner::act() {
    if (m_shown.kind == Attention::Kind::BrokenSlots) {
        Q_EMIT m_context.guides.repairWanted();
    } else if (const JournalRun* run = m_context.runs.unfinished()) {
        Q_EMIT m_context.guides.planOffered(run->plan);
    }
}

std::string AttentionBanner::identityOf(const Attention& attention) const {
    const JournalRun* run = m_context.runs.unfinished();
    return attention.kind == Attention::Kind::UnfinishedPlan && run != nullptr ? std::to_string(run->id)
                                                                               : attention.text;
}

} // namespace slotscope
