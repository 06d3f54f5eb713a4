#include "widgets/charts/metric_bar.h"

#include "plan/slot_stats_planner.h"
#include "widgets/parts/confirm.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/layout.h"
#include "widgets/parts/text.h"
#include "widgets/theme/icons.h"

namespace slotscope {

MetricBar::MetricBar(ViewContext& context)
    : m_context(context), m_basis(paragraph({}, TextStyle::Caption)), m_survey(makeButton("measureNow", {})),
      m_pause(makeIconButton("pauseSurvey", "pause-fill", {})), m_sample(makeButton("sampleTraffic", {})),
      m_slotStats(makeButton("slotStats", "Count on the servers…")) {
    m_basis->setObjectName("metricBasis");
    m_survey->setToolTip("Size the keys now, with up to a quarter of each node's time");
    m_slotStats->setToolTip("Preview a plan that has every node count traffic per slot");
    fill(this, row({{m_basis, 1}, m_slotStats, m_sample, m_survey, m_pause}, 6));
    hide();

    Measuring& measuring = context.measuring;
    connect(&measuring, &Measuring::changed, this, &MetricBar::refresh);
    connect(m_survey, &QPushButton::clicked, &measuring, &Measuring::surveyRequested);
    connect(m_pause, &QPushButton::clicked, &measuring, [&measuring] { measuring.togglePause(); });
    connect(m_sample, &QPushButton::clicked, this, &MetricBar::askToSample);
    connect(m_slotStats, &QPushButton::clicked, this, [this] {
        if (const auto plan = planSlotStats(*m_state)) {
            Q_EMIT m_context.guides.planOffered(*plan);
        }
    });
}

void MetricBar::setState(const StatePtr& state, SlotLayer layer) {
    m_state = state;
    m_layer = layer;
    refresh();
}

void MetricBar::refresh() {
    const SlotMetric* metric = m_state ? metricOf(*m_state, m_layer) : nullptr;
    if (metric == nullptr || metric->basis() == SlotMetric::Basis::Measured) {
        hide();
        return;
    }
    const Measuring& measuring = m_context.measuring;
    const bool memory = m_layer == SlotLayer::Memory && m_context.canOperate();
    const bool traffic = m_layer == SlotLayer::Traffic && m_context.canOperate();
    m_basis->setText(((metric->estimated() ? "≈ " + qs(metric->note()) : "") +
                      (memory && measuring.paused() ? " The survey is paused." : ""))
                         .trimmed());
    m_survey->setVisible(memory);
    m_survey->setEnabled(!measuring.surveying());
    m_survey->setText(measuring.surveying() ? "Measuring…" : "Measure now");
    m_pause->setVisible(memory);
    m_pause->setIcon(iconOf(measuring.paused() ? "play-fill" : "pause-fill"));
    m_pause->setToolTip(measuring.paused() ? "Resume the background survey" : "Pause the background survey");
    m_pause->setAccessibleName(m_pause->toolTip());
    m_sample->setVisible(traffic && !m_context.origin.readOnly);
    m_sample->setEnabled(!measuring.sampling());
    m_sample->setText(measuring.sampling() ? "Sampling…" : "Sample traffic…");
    // A narrow card has no room for two buttons beside the note.
    const bool room = !metric->estimated() || width() > 480;
    m_slotStats->setVisible(traffic && room && planSlotStats(*m_state).has_value());
    setVisible(memory || traffic || metric->estimated());
}

void MetricBar::askToSample() {
    confirm(
        this, "Sample the traffic of " + qs(m_context.origin.name) + "?",
        QString("This runs MONITOR for %1 s on each node that serves clients, one node at a time. MONITOR "
                "has a cost: while it runs it can halve that node's throughput, and its buffer counts "
                "against maxmemory.\n\nOnly a count for each slot is kept. The sample is refused if a node "
                "is very busy or nearly full.")
            .arg(Measuring::kSampleTime / 1s),
        "Sample traffic", [this] { Q_EMIT m_context.measuring.sampleRequested(); });
}

} // namespace slotscope
