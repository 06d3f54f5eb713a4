#include "widgets/nodes/node_board.h"

#include "cluster/node_summary.h"
#include "cluster/placement.h"

#include <QPainter>

#include <cmath>

namespace slotscope {
namespace {

constexpr int kTileGap = 10;
constexpr int kTileHeading = 32;
constexpr int kTileFoot = 4;
constexpr int kTileTrim = kTileHeading + kTileFoot + kTileGap;
constexpr int kMostWidth = 290;
constexpr int kMostPitch = 40;

void writeAtEnds(QPainter& painter, QRect room, const std::string& text, TextStyle style,
                 const std::string& aside, Token asideInk) {
    painter.setFont(fontOf(TextStyle::Caption));
    painter.setPen(colorOf(asideInk));
    const QString shown = painter.fontMetrics().elidedText(qs(aside), Qt::ElideRight, room.width() / 2);
    painter.drawText(room, Qt::AlignVCenter | Qt::AlignRight, shown);
    room.setWidth(room.width() - painter.fontMetrics().horizontalAdvance(shown) - 6);
    painter.setFont(fontOf(style));
    painter.setPen(colorOf(Token::Text));
    painter.drawText(room, Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(qs(text), Qt::ElideMiddle, room.width()));
}

} // namespace

void paintDiagramGround(QPainter& painter, const QRect& box) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colorOf(Token::Window));
    painter.drawRoundedRect(box, 7, 7);
    for (int y = 12; y < box.height(); y += 16) {
        for (int x = 12; x < box.width(); x += 16) {
            painter.fillRect(x, y, 1, 1, colorOf(Token::Outline));
        }
    }
}

NodeBoard::NodeBoard() {
    setAccessibleName("The nodes, by shard or host");
    setMinimumSize(240, 120);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void NodeBoard::setNodes(const StatePtr& state, NodeGrouping grouping, std::set<NodeId> marked) {
    m_state = state;
    m_grouping = grouping;
    m_marked = std::move(marked);
    m_tiles.clear();
    const bool byHost = grouping == NodeGrouping::ByHost;
    for (const NodeMember& member : membersOf(*state, grouping)) {
        const Node& node = state->nodes()[member.node];
        const std::string title = byHost             ? hostOf(*state, node)
                                  : member.shard > 0 ? Shard{member.shard}.name()
                                                     : "In no shard";
        if (m_tiles.empty() || m_tiles.back().title != title) {
            m_tiles.push_back({title, byHost ? zoneOf(*state, node) : counted(node.slots.size(), "slot")});
        }
        m_tiles.back().members.push_back(member);
    }
    update();
}

void NodeBoard::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    paintDiagramGround(painter, rect());
    if (m_tiles.empty()) {
        return;
    }
    // A few tiles stand in a square, and grow to fill a large window.
    const int count = static_cast<int>(m_tiles.size());
    const int side = static_cast<int>(std::ceil(std::sqrt(count)));
    const int squareRows = (count + side - 1) / side;
    const int fullest = static_cast<int>(
        std::ranges::max(m_tiles, {}, [](const Tile& tile) { return tile.members.size(); }).members.size());
    const double tallest = height() / (squareRows * (kTileTrim + fullest * kMostPitch) + 32.0);
    const double zoom = std::clamp(std::min(width() / (side * kMostWidth + 32.0), tallest), 1.0, 1.3);
    painter.scale(zoom, zoom);
    paintTiles(painter, size() / zoom, tallest >= 1 ? side : count, fullest);
}

void NodeBoard::paintTiles(QPainter& painter, QSize area, int mostColumns, int fullest) const {
    const int count = static_cast<int>(m_tiles.size());
    const int leastWidth = m_grouping == NodeGrouping::ByHost ? 164 : 216;
    constexpr int kCaption = 20;
    const int columns = std::clamp((area.width() - kTileGap) / (leastWidth + kTileGap), 1, mostColumns);
    const int across = std::min((area.width() - kTileGap) / columns, kMostWidth + kTileGap);
    const int wanted = (count + columns - 1) / columns;
    const int room = area.height() - kTileGap;
    constexpr int kLeastPitch = 28;
    const int lines = std::min(fullest, std::max(2, (room - kCaption - kTileTrim) / kLeastPitch));
    const int pitch = std::clamp((room / wanted - kTileTrim) / lines, kLeastPitch, kMostPitch);
    const int down = kTileTrim + lines * pitch;
    const int rows = wanted * down <= room ? wanted : std::max(1, (room - kCaption) / down);
    const int shown = std::min(count, rows * columns);

    std::vector<Tile> tiles = m_tiles;
    if (shown < count) {
        std::ranges::stable_partition(tiles, [this](const Tile& tile) {
            return std::ranges::any_of(tile.members, [this](const NodeMember& one) {
                return marked(one) || m_leading.contains(one.shard);
            });
        });
        painter.setFont(fontOf(TextStyle::Caption));
        painter.setPen(colorOf(Token::Muted));
        painter.drawText(
            QRect(0, area.height() - kCaption - 4, area.width(), kCaption), Qt::AlignCenter,
            qs("and " +
               counted(count - shown, m_grouping == NodeGrouping::ByHost ? "more host" : "more shard")));
    }
    const QPoint corner((area.width() - columns * across + kTileGap) / 2,
                        (area.height() - (shown < count ? kCaption : 0) - rows * down + kTileGap) / 2);
    for (int index = 0; index < shown; ++index) {
        const QPoint place = corner + QPoint(index % columns * across, index / columns * down);
        paintTile(painter, {place, QSize(across - kTileGap, down - kTileGap)}, std::move(tiles[index]),
                  pitch);
    }
}

void NodeBoard::paintTile(QPainter& painter, const QRect& box, Tile tile, int pitch) const {
    const int lines = (box.height() - kTileHeading - kTileFoot) / pitch;
    if (std::ssize(tile.members) > lines) {
        std::ranges::stable_partition(tile.members, [this](const NodeMember& one) { return marked(one); });
        tile.aside = fmt::format("{} of {} nodes", lines, tile.members.size());
        tile.members.resize(lines);
    }
    painter.setPen(colorOf(Token::Outline));
    painter.setBrush(colorOf(Token::Surface));
    painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 9, 9);
    writeAtEnds(painter, {box.left() + 12, box.top() + 1, box.width() - 24, kTileHeading - 1}, tile.title,
                TextStyle::Strong, tile.aside, Token::Muted);
    QRect line(box.left() + 7, box.top() + kTileHeading, box.width() - 14, pitch - 4);
    for (const NodeMember& member : tile.members) {
        paintNode(painter, line, member);
        line.translate(0, pitch);
    }
}

void NodeBoard::paintNode(QPainter& painter, const QRect& box, const NodeMember& member) const {
    const Node& node = m_state->nodes()[member.node];
    const QColor color = member.shard > 0 ? shardColor(member.shard) : colorOf(Token::Faint);
    painter.setPen(marked(member) ? QPen(colorOf(Token::Accent), 1.5) : QPen(Qt::NoPen));
    painter.setBrush(colorOf(marked(member) ? Token::Selected : Token::Raised));
    painter.drawRoundedRect(box, 6, 6);
    painter.setPen(QPen(color, 1.5));
    painter.setBrush(node.isPrimary() ? QBrush(color) : QBrush());
    painter.drawRoundedRect(QRectF(box.left() + 9, box.center().y() - 3.5, 9, 9), 3, 3);
    const Remark reach = reachOf(*m_state, node);
    writeAtEnds(painter, box.adjusted(26, 0, -8, 0),
                m_grouping == NodeGrouping::ByHost && member.shard > 0 ? Shard{member.shard}.name()
                                                                       : node.name(),
                TextStyle::Body, reach.trouble ? reach.text : std::string(roleName(node.role)),
                reach.trouble ? Token::Danger : Token::Muted);
}

} // namespace slotscope
