#include "widgets/hosts/loss_rows.h"

namespace slotscope {

std::vector<TableColumn> lossColumns() {
    constexpr auto kNumber = TableColumn::Kind::Number;
    return {{"Place", 26},         {"Effect", 23},           {"Slots", 12, kNumber},
            {"Keys", 12, kNumber}, {"Traffic", 13, kNumber}, {"Primaries", 17, kNumber}};
}

TableRow lossRow(const PlaceLoss& place) {
    const Loss& loss = place.loss;
    const char* effect = !loss.majorityRemains()  ? "Cluster stops"
                         : loss.slotsStranded > 0 ? "Slots stay down"
                         : loss.slots > 0         ? "Brief outage"
                                                  : "No outage";
    return {qs(place.name),
            0,
            {{.text = qs(place.name), .tip = qs(place.name + ": " + counted(loss.nodes, "node"))},
             {.text = effect, .ink = toneOf(loss)},
             Cell::number(loss.slots, formatCount),
             Cell::number(loss.keys, formatCompact),
             Cell::number(loss.ops, formatRate),
             {.text = QString::number(loss.primariesLeft), .aside = QString("of %1").arg(loss.primaries)}}};
}

Token toneOf(const Loss& loss) {
    return loss.harmless()                                     ? Token::Good
           : loss.majorityRemains() && loss.slotsStranded == 0 ? Token::Warning
                                                               : Token::Danger;
}

} // namespace slotscope
