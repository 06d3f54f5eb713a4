#include "widgets/findings/finding_page.h"

#include "widgets/charts/time_chart.h"
#include "widgets/findings/finding_tile.h"
#include "widgets/parts/command_box.h"
#include "widgets/parts/exhibit_table.h"

namespace slotscope {
namespace {

std::optional<Slot> slotToInspect(const Finding& finding) {
    const auto found = std::ranges::find_if(finding.evidence.rows,
                                            [](const Exhibit::Row& line) { return line.slot.has_value(); });
    return found != finding.evidence.rows.end() ? found->slot : std::nullopt;
}

bool concernsMemory(const Finding& finding) {
    const Remedy::Kind remedy = finding.remedy.kind;
    return remedy == Remedy::Kind::AddShards || remedy == Remedy::Kind::RebalanceByMemory ||
           finding.code == "hash-tag-skew";
}

QString remedyCaption(const Finding& finding) {
    switch (finding.remedy.kind) {
    case Remedy::Kind::Repair:
        return "Repair…";
    case Remedy::Kind::RebalanceByMemory:
        return "Rebalance by memory…";
    case Remedy::Kind::RebalanceByKeys:
        return "Rebalance by keys…";
    case Remedy::Kind::RebalanceByLoad:
        return "Rebalance by load…";
    case Remedy::Kind::Failover:
        return "Fail over…";
    case Remedy::Kind::RemoveNode:
        return "Remove the node…";
    case Remedy::Kind::AddShards:
        return "Add shards…";
    case Remedy::Kind::AddReplicas:
        return "Add a replica…";
    case Remedy::Kind::Placement:
        return "Suggest a placement…";
    case Remedy::Kind::InspectSlot:
        if (const auto slot = slotToInspect(finding)) {
            return QString("Inspect slot %1").arg(*slot);
        }
        break;
    case Remedy::Kind::None:
    case Remedy::Kind::Setting:
        break;
    }
    return {};
}

} // namespace

FindingPage::FindingPage(ViewContext& context)
    : m_context(context), m_rank(new Badge), m_code(new Label({}, TextStyle::Caption)),
      m_mute(makeButton("mute", {}, ButtonKind::Quiet, "bell-slash")),
      m_title(paragraph({}, TextStyle::Title)), m_why(paragraph()), m_advice(paragraph()),
      m_mend(makeButton("mend", {}, ButtonKind::Primary)), m_command(new CommandBox(CommandBox::Size::Line)),
      m_evidence(new ExhibitCard(context.navigation)),
      m_throughput(new TimeChart("Throughput", ChartUnit::PerSecond, context.cursor)),
      m_memory(new TimeChart("Memory", ChartUnit::Bytes, context.cursor)) {
    m_title->setObjectName("findingTitle");
    m_code->setObjectName("findingCode");
    auto* words = new QFrame;
    words->setProperty("card", true);
    const auto section = [](const QString& heading, QLabel* text) {
        return column({new Label(heading, TextStyle::Caption), text, kSpring}, 3);
    };
    QBoxLayout* actions = row({m_mend, {m_command, 1}}, 8);
    actions->addStretch(0);
    fill(words,
         column({row({m_rank, {m_code, 1}, m_mute}, 10), m_title,
                 row({{section("Why it matters", m_why), 1}, {section("What to do", m_advice), 1}}, 24),
                 actions}),
         14);
    auto* charts = new QFrame;
    charts->setProperty("card", true);
    charts->setMinimumHeight(150);
    fill(charts, column({m_throughput, m_memory}), 14);
    fill(this, column({words, m_evidence, {charts, 1}}));

    bindKeys(m_mend, QString("Ctrl+Return"));
    m_mend->setToolTip("Ctrl+Enter");
    connect(m_mend, &QPushButton::clicked, this, &FindingPage::mend);
    connect(m_mute, &QPushButton::clicked, this,
            [this] { Q_EMIT m_context.muting.requested(m_finding.code, !m_finding.muted); });
}

void FindingPage::setFinding(const Finding& finding, const Observation& seen) {
    const ClusterState& state = *seen.state;
    m_finding = finding;
    m_rank->set(findingTone(finding), findingRank(finding));
    m_code->setText(qs(finding.code));
    m_mute->setVisible(m_context.canOperate());
    m_mute->setText(finding.muted ? "Unmute" : "Mute");
    m_mute->setToolTip(finding.muted
                           ? "Count it again, and notify of it"
                           : "On this cluster, neither count this kind of finding nor notify of it");
    m_title->setText(qs(finding.title));
    m_why->setText(qs(finding.why));
    m_advice->setText(qs(finding.advice));
    m_mend->setText(remedyCaption(finding));
    m_mend->setVisible(!m_mend->text().isEmpty());
    m_command->setCommand(qs(finding.remedy.command), {});
    m_command->setVisible(!finding.remedy.command.empty());
    m_evidence->setExhibit(finding.evidence, state);
    m_evidence->table().fitRows(10);
    m_evidence->setVisible(!finding.evidence.rows.empty());

    const bool memory = concernsMemory(finding);
    const Shard* shard = finding.nodes.size() == 1 ? state.shardOf(finding.nodes.front()) : nullptr;
    m_memory->setVisible(memory);
    m_throughput->setVisible(!memory);
    (memory ? m_memory : m_throughput)
        ->setData(shardChart(seen, memory ? Metric::Memory : Metric::Ops, m_context.cursor.reach(state.time),
                             shard != nullptr ? shard->number : 0));
}

void FindingPage::mend() {
    if (m_finding.remedy.kind != Remedy::Kind::InspectSlot) {
        Q_EMIT m_context.guides.remedyWanted(Finding(m_finding));
    } else if (const auto slot = slotToInspect(m_finding)) {
        Q_EMIT m_context.navigation.slotWanted(*slot);
    }
}

} // namespace slotscope
