#include "app/gui/export_report.h"

#include "app/gui/export_html.h"
#include "series/privacy.h"
#include "store/document.h"
#include "store/text_report.h"
#include "store/times.h"
#include "widgets/export/pictures.h"
#include "widgets/parts/text.h"
#include "widgets/theme/borrowed_colors.h"

#include <algorithm>

namespace slotscope {

namespace {

/// As text, which wraps where the map's own legend would leave shards out.
QString ownersLegendHtml(const ClusterState& state) {
    constexpr std::size_t kMostNamed = 12;
    QString html = "<p class=note>";
    for (const Shard& shard : state.shards) {
        if (state.shards.size() <= kMostNamed) {
            html += QString("<span style='color: %1'>●</span>&nbsp;Shard&nbsp;%2 &nbsp;")
                        .arg(shardColor(shard.number).name())
                        .arg(shard.number);
        }
    }
    return html + (state.shards.size() <= kMostNamed ? "<br>" : "A colour a shard; colours repeat. ") +
           "Slots run in rows of 128. Crossed red ones have no owner, and white ones are open.</p>";
}

} // namespace

PdfReport::PdfReport(const Observation& observation, bool withKeyNames)
    : m_observation(withKeyNames ? withoutSecrets(observation) : withAliases(observation)),
      m_withKeyNames(withKeyNames) {
    m_text.title = qs(describeMoment(*observation.state));
    m_text.font = fontOf(TextStyle::Body);
    m_text.font.setPixelSize(12);
    m_text.font.setHintingPreference(QFont::PreferNoHinting);
    // The font's shaped colons and hyphens have no character, so a search would miss times and addresses.
    m_text.font.setStyleStrategy(QFont::PreferNoShaping);
    withColorsOf(Scheme::Light, [this] {
        m_text.styleSheet = reportStyleSheet();
        m_text.footerInk = colorOf(Token::Muted);
        m_picturesHtml = mapsHtml();
        m_picturesHtml += chartsHtml();
    });
}

Result<> PdfReport::save(const std::vector<ReportedRun>& runs, std::vector<Event> recorded,
                         const std::filesystem::path& path) const {
    const Timeline& own = m_observation.timeline;
    const auto isOwn = [&](const Event& event) {
        return std::ranges::any_of(own.events(), [&](const Event& known) {
            return known.text == event.text && std::chrono::abs(known.time - event.time) < 1ms;
        });
    };
    std::erase_if(recorded, isOwn);
    std::ranges::copy(own.events(), std::back_inserter(recorded));
    std::ranges::stable_sort(recorded, {}, &Event::time);
    PagedText text = m_text;
    text.html = summaryHtml(m_observation, m_withKeyNames) + m_picturesHtml +
                eventsHtml({{}, std::move(recorded)}) + findingsHtml(m_observation) +
                operationsHtml(runs, *m_observation.state->topology) + shardsHtml(m_observation);
    return writeFile(path, pagedPdf(text), "report");
}

QString PdfReport::picture(const QImage& image) {
    const QString name = QString("picture%1").arg(m_text.images.size());
    m_text.images[name] = image;
    const QSizeF size = image.deviceIndependentSize();
    return QString("<img src=%1 width=%2 height=%3>").arg(name).arg(size.width()).arg(size.height());
}

QString PdfReport::mapsHtml() {
    constexpr QSize kMapSize(PagedText::kWidth / 2 - 12, 230);
    const StatePtr& state = m_observation.state;
    QStringList cells;
    QString missing;
    for (const SlotLayer layer : {SlotLayer::Owner, SlotLayer::Keys, SlotLayer::Memory, SlotLayer::Traffic}) {
        const SlotMetric* metric = metricOf(*state, layer);
        const std::string title = layerTitle(layer).toStdString();
        const std::string note = metric != nullptr ? metric->note() : "";
        if (metric != nullptr && !metric->available()) {
            missing += htmlElement("p class=note", fmt::format("{} has no map. {}", title, note));
        } else {
            cells << "<td width=50%>" + htmlElement("span class=name", title) + "<br>" +
                         picture(slotMapPicture(state, layer, kMapSize)) +
                         (metric != nullptr ? htmlElement("p class=note", note) : ownersLegendHtml(*state)) +
                         "</td>";
        }
    }
    QString html = "<h2>Slots</h2>";
    for (int index = 0; index < cells.size(); index += 2) {
        html += "<table width=100% cellspacing=0 cellpadding=4><tr>" + cells[index] +
                cells.value(index + 1, "<td width=50%></td>") + "</tr></table>";
    }
    return html + missing;
}

QString PdfReport::chartsHtml() {
    constexpr QSize kChartSize(PagedText::kWidth, 190);
    const Timeline::Frames& frames = m_observation.timeline.frames();
    if (frames.empty()) {
        return "<h2>Load by shard</h2>" + htmlElement("p class=note", "There are no readings over time.");
    }
    const TimePoint end = m_observation.state->time;
    const Duration span = std::max<Duration>(Timeline::kFineSpan, end - frames.front()->time);
    QString html = "<h2>Load by shard</h2>";
    for (const auto& [title, unit, metric] : {std::tuple("Throughput", ChartUnit::PerSecond, Metric::Ops),
                                              {"Memory", ChartUnit::Bytes, Metric::Memory}}) {
        html += "<p>" +
                picture(chartPicture(title, unit, shardChart(m_observation, metric, span, 0), kChartSize)) +
                "</p>";
    }
    return html + htmlElement(
                      "p class=note",
                      fmt::format("Readings from {} to {}; the legends give the last. A break in a line is a "
                                  "time without readings. Triangles mark the events below.",
                                  formatTime(frames.front()->time), formatTime(end)));
}

} // namespace slotscope
