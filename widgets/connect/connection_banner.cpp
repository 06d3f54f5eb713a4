#include "widgets/connect/connection_banner.h"

#include "cluster/units.h"
#include "cluster/unreached.h"
#include "widgets/connect/app_words.h"
#include "widgets/parts/controls.h"

#include <algorithm>

namespace slotscope {
namespace {

bool hintsAtRefusal(const ClusterState& state) {
    const auto quotesRefusal = [](const std::string& text) {
        return text.find("NOPERM") != std::string::npos || text.find("ERR unknown") != std::string::npos;
    };
    return quotesRefusal(state.slots.keys.note()) || quotesRefusal(state.slots.memory.note()) ||
           std::ranges::any_of(state.statuses, [&](const NodeStatus& status) {
               return quotesRefusal(status.problem) ||
                      (status.rates && (!status.slowLog || !status.settings));
           });
}

} // namespace

ConnectionBanner::ConnectionBanner()
    : Notice("connectionBanner"), m_action(makeButton("mendConnection", {})) {
    QPushButton* dismiss = makeButton("connectionBannerDismiss", "Not now", ButtonKind::Quiet);
    addTool(m_action);
    addTool(dismiss);
    connect(dismiss, &QPushButton::clicked, this, [this] {
        m_dismissed.insert(m_shown);
        clear();
    });
    connect(m_action, &QPushButton::clicked, this, [this] {
        if (m_shown == Trouble::Login) {
            Q_EMIT loginWanted();
        } else if (m_shown == Trouble::Unreached) {
            Q_EMIT mapWanted(m_unreached);
        } else {
            Q_EMIT grantsWanted();
        }
    });
}

void ConnectionBanner::setState(const ClusterState& state) {
    if (state.origin.kind != Origin::Kind::Live) {
        return;
    }
    if (!m_suspected && hintsAtRefusal(state)) {
        m_suspected = true;
        Q_EMIT refusalSuspected();
    }
    const auto refusing = std::ranges::count_if(state.statuses, refusesLogin);
    const auto unreached = findUnreached(state);
    if (refusing > 0 && !m_dismissed.contains(Trouble::Login)) {
        offer(Trouble::Login,
              qs(counted(refusing, "node refuses", "nodes refuse") + " the login, so figures are missing."),
              "Log in again…");
    } else if (unreached && !m_dismissed.contains(Trouble::Unreached)) {
        m_unreached = unreached->addresses;
        offer(Trouble::Unreached, inAppWords(unreached->explanation), "Map the addresses…");
    } else {
        offer(Trouble::Refused, m_dismissed.contains(Trouble::Refused) ? QString() : m_refusals,
              "Show the grants…");
    }
}

void ConnectionBanner::setMissing(const std::vector<ConnectionReport::MissingPermission>& missing) {
    constexpr qsizetype kMostNamed = 3;
    QStringList features;
    for (const auto& permission : missing) {
        features << qs(permission.feature);
    }
    features.removeDuplicates();
    m_refusals = missing.empty() ? QString()
                                 : qs(counted(std::ssize(missing), "command is", "commands are")) +
                                       " refused. Lost: " + features.mid(0, kMostNamed).join("; ") +
                                       (features.size() > kMostNamed ? "; and more." : ".");
}

void ConnectionBanner::offer(Trouble trouble, const QString& text, const QString& action) {
    m_shown = trouble;
    m_action->setText(action);
    say(trouble == Trouble::Refused ? Token::Accent : Token::Warning, text);
}

} // namespace slotscope
