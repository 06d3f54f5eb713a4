// What a guide's buttons and hint offer on each of its pages.

#include "plan/plan_members.h"
#include "widgets/guide/checks_page.h"
#include "widgets/guide/guide.h"
#include "widgets/parts/text.h"

#include <QProgressBar>
#include <QPushButton>

namespace slotscope {

void Guide::updateFooter() {
    const bool past = m_context.rewind.inPast() && page() != Page::Run;
    // A button that is disabled would hand the focus to the next, wherever that is.
    const auto enable = [this](QPushButton* button, bool enabled) {
        if (!enabled && button->hasFocus()) {
            setFocus();
        }
        button->setEnabled(enabled);
    };
    const auto offer = [this, past, &enable](const QString& text, bool enabled, const QString& usualHint) {
        const QString hint =
            past ? "Nothing can be planned or applied while a past moment shows." : usualHint;
        m_next->setText(plainCaption(text));
        enable(m_next, enabled && !past && !m_foreseeing);
        m_keys->setVisible(page() == Page::Checks ? m_checksPage->cleared() && !m_checksPage->offersCommand()
                                                  : enabled && !past);
        m_hint->setText(hint);
        m_hint->setToolTip(plainTip(hint));
    };
    const OperationLock::State lock = m_context.lock.state();
    m_keys->setText(page() != Page::Checks                 ? "Ctrl+Enter goes on"
                    : lock == OperationLock::State::Locked ? "Ctrl+Enter, then Enter, unlocks"
                                                           : "Ctrl+Enter, then Enter, applies");
    m_busy->setVisible(m_awaited || m_foreseeing);
    m_back->setVisible(page() == Page::Preview || page() == Page::Checks);
    m_rehearse->setVisible(page() == Page::Preview || page() == Page::Checks);
    m_again->setVisible(page() == Page::Result && m_unfinished);
    m_rehearse->setEnabled(!past);
    m_again->setEnabled(!past);
    const bool elsewhere = page() == Page::Checks && m_checksPage->offersCommand();
    const bool goesOn = page() == Page::Result && m_sequel.has_value();
    m_fresh->setVisible(goesOn);
    m_unlock->setVisible(page() == Page::Checks && !elsewhere && lock == OperationLock::State::Locked);
    m_pause->setVisible(page() == Page::Run);
    m_pause->setText(m_pausing ? "Resume" : "Pause");
    enable(m_pause, !m_cancelling);
    m_cancel->setVisible(page() == Page::Run);
    enable(m_cancel, !m_cancelling);
    m_next->setVisible(page() != Page::Run && !elsewhere);
    switch (page()) {
    case Page::Goal: {
        const auto [ready, hint] = goalOffer();
        offer("Preview", ready, hint);
        break;
    }
    case Page::Preview:
        offer("Run the checks", m_context.origin.canOperate() && !m_context.origin.readOnly,
              "Nothing has changed yet.");
        break;
    case Page::Checks:
        offer("Apply to " + qs(m_context.origin.name),
              m_checksPage->cleared() && lock == OperationLock::State::Unlocked, checksHint());
        break;
    case Page::Run:
        offer({}, false,
              m_cancelling ? "Stopping at the next point where no slot is open…"
                           : "Pause and Cancel take effect at the next point where no slot is open.");
        break;
    case Page::Result:
        offer(goesOn ? m_sequel->caption : "New plan",
              !goesOn || (!m_awaited && readyForSequel(m_plan, state())),
              m_awaited ? goalOffer().second
              : lock == OperationLock::State::Locked && !m_plan.steps.empty()
                  ? qs(m_context.origin.name) + " is locked again."
                  : "");
        break;
    }
}

std::pair<bool, QString> Guide::goalOffer() const {
    if (m_awaited) {
        return {false, m_awaited->needs == PlanOrder::Needs::Survey
                           ? "Measuring the keys on every shard, then planning…"
                       : m_awaited->needs == PlanOrder::Needs::Newcomers
                           ? "Examining the new nodes…"
                           : "Searching the nodes for what a move has left…"};
    }
    const auto order =
        hasState() ? m_goal->order(state()) : refuse("Waiting for the cluster's first answers…");
    return {order.has_value(), qs(order ? order->title : order.error().message)};
}

QString Guide::checksHint() const {
    if (m_checksPage->offersCommand()) {
        return "Run the command in a terminal. The other views follow the change.";
    }
    if (!m_checksPage->cleared()) {
        return m_checksPage->waiting() ? "Checking…"
                                       : "Mend what failed and check again, or accept it where you may.";
    }
    const QString name = qs(m_context.origin.name);
    return m_context.lock.state() == OperationLock::State::Running
               ? "Another plan is running. Wait until it ends."
           : m_context.lock.state() == OperationLock::State::Locked
               ? name + " is locked. Unlock it to apply this plan."
               : "This will change " + name + ".";
}

} // namespace slotscope
