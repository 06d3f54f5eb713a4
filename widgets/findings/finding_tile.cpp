#include "widgets/findings/finding_tile.h"

#include "widgets/theme/icons.h"

namespace slotscope {

Token findingTone(const Finding& finding) {
    return finding.muted                            ? Token::Muted
           : finding.severity == Severity::Critical ? Token::Danger
           : finding.severity == Severity::Warning  ? Token::Warning
                                                    : Token::Accent;
}

QString findingRank(const Finding& finding) {
    return finding.muted                            ? "Muted"
           : finding.severity == Severity::Critical ? "Critical"
           : finding.severity == Severity::Warning  ? "Warning"
                                                    : "Note";
}

QString findingAge(const Finding& finding, TimePoint now) {
    // The rules run a little behind the newest state.
    constexpr Duration kCurrent = 3s;
    if (finding.seen != TimePoint() && now - finding.seen > kCurrent) {
        return qs("seen " + formatDuration(std::chrono::floor<std::chrono::seconds>(now - finding.seen)) +
                  " ago");
    }
    return finding.since == TimePoint() ? QString() : "since " + clockText(finding.since);
}

FindingTile::FindingTile(Shape shape)
    : m_icon(new IconLabel({}, 14)), m_rank(new Label({}, TextStyle::Strong)),
      m_age(new Label({}, TextStyle::Caption)), m_title(shape == Shape::Line ? new Label : paragraph()) {
    m_title->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_rank->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    if (shape == Shape::Line) {
        m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        fill(this, row({m_icon, m_rank, {m_title, 1}, m_age}, 7))->setContentsMargins(12, 7, 12, 7);
        m_age->hide();
    } else {
        setCheckable(true);
        fill(this, column({row({m_icon, m_rank, kSpring, m_age}, 7), m_title}, 3))
            ->setContentsMargins(12, 9, 12, 9);
    }
}

void FindingTile::setFinding(const Finding& finding, TimePoint now) {
    setObjectName(qs(finding.code));
    setAccessibleName(findingRank(finding) + ": " + qs(finding.title));
    setToolTip(isCheckable() ? QString() : plainTip(qs(finding.title)));
    m_icon->setIcon(finding.muted ? iconOf("bell-slash") : toneIcon(findingTone(finding)));
    m_rank->setText(findingRank(finding));
    m_rank->setInk(findingTone(finding));
    m_age->setText(findingAge(finding, now));
    m_title->setText(qs(finding.title));
}

} // namespace slotscope
