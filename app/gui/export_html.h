#pragma once

#include "app/gui/export_report.h"

namespace slotscope {

// The report's sections, in Qt's rich text. All text from a server or a user is escaped.

/// In the current colours.
QString reportStyleSheet();
/// `element` may carry attributes: "p class=note".
QString htmlElement(const QString& element, std::string_view text);

QString summaryHtml(const Observation& observation, bool withKeyNames);
QString eventsHtml(const Timeline& timeline);
QString shardsHtml(const Observation& observation);
QString findingsHtml(const Observation& observation);
QString operationsHtml(const std::vector<ReportedRun>& runs, const Topology& topology);

} // namespace slotscope
