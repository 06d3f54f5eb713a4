#pragma once

#include "plan/loss.h"
#include "widgets/parts/table_model.h"

namespace slotscope {

std::vector<TableColumn> lossColumns();
/// Keyed by the place's name.
TableRow lossRow(const PlaceLoss& place);
Token toneOf(const Loss& loss);

} // namespace slotscope
