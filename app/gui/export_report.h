#pragma once

#include "series/observation.h"
#include "store/journal.h"
#include "widgets/export/paged_pdf.h"

namespace slotscope {

struct ReportedRun {
    JournalRun run;
    std::vector<JournalRun::Row> rows;
};

/// The report on one moment, for a post-mortem.
class PdfReport {
public:
    /// Draws the pictures, so it needs the GUI thread.
    PdfReport(const Observation& observation, bool withKeyNames);

    /// Blocking, and atomic. `runs` come newest first. The `recorded` events are listed with its own.
    Result<> save(const std::vector<ReportedRun>& runs, std::vector<Event> recorded,
                  const std::filesystem::path& path) const;

private:
    QString picture(const QImage& image);
    QString mapsHtml();
    QString chartsHtml();

    Observation m_observation;
    bool m_withKeyNames;
    PagedText m_text;
    QString m_picturesHtml;
};

} // namespace slotscope
