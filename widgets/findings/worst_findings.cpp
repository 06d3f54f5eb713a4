#include "widgets/findings/worst_findings.h"

#include "widgets/findings/finding_tile.h"

namespace slotscope {

WorstFindings::WorstFindings(Navigation& navigation)
    : m_more(makeButton("moreFindings", {}, ButtonKind::Quiet)) {
    QBoxLayout* line = fill(this, row({}));
    for (FindingTile*& tile : m_tiles) {
        tile = new FindingTile(FindingTile::Shape::Line);
        line->addWidget(tile, 1);
        connect(tile, &QPushButton::clicked, this,
                [&navigation, tile] { Q_EMIT navigation.findingWanted(tile->objectName().toStdString()); });
    }
    line->addWidget(m_more);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    hide();
    connect(m_more, &QPushButton::clicked, this, [&navigation] { Q_EMIT navigation.findingWanted({}); });
}

void WorstFindings::setFindings(const Observation& seen, int room) {
    constexpr int kTileWidth = 480;
    const int grave = seen.diagnosis->count(Severity::Critical) + seen.diagnosis->count(Severity::Warning);
    const int listed = std::min(grave, std::clamp(room / kTileWidth, 1, static_cast<int>(m_tiles.size())));
    for (int index = 0; index < std::ssize(m_tiles); ++index) {
        m_tiles[index]->setVisible(index < listed);
        if (index < listed) {
            m_tiles[index]->setFinding(seen.diagnosis->findings[index], seen.state->time);
        }
    }
    m_more->setText(QString("%1 more").arg(grave - listed));
    m_more->setVisible(grave > listed);
    setVisible(grave > 0);
}

} // namespace slotscope
