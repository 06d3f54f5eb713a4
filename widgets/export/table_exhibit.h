#pragma once

#include "series/observation.h"
#include "widgets/parts/table_model.h"

namespace slotscope {

class DataTable;

/// The words and figures of rows, without their bars and trends. A column titled "Key" holds private names.
Exhibit exhibitOfRows(const std::vector<TableColumn>& columns, const std::vector<TableRow>& rows);

/// What a table that shows `source` holds, without secrets, and with aliases unless `withKeyNames`.
Exhibit exportedExhibit(DataTable& table, const Observation& source, bool withKeyNames);

} // namespace slotscope
