#pragma once

#include "store/journal.h"
#include "widgets/parts/table_model.h"

namespace slotscope {

std::vector<TableColumn> runColumns();
/// A row's key is its run's id.
std::vector<TableRow> runRows(const std::vector<JournalRun>& runs);
/// A run's state in a word, in its colour.
Cell runStateCell(const JournalRun& run);

std::vector<TableColumn> stepColumns();
/// Each of the plan's steps, followed by what the journal has for it.
std::vector<TableRow> stepRows(const JournalRun& run, const std::vector<JournalRun::Row>& journal,
                               const Topology& topology);

} // namespace slotscope
