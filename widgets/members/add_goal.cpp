#include "widgets/members/add_goal.h"

#include "widgets/nodes/node_board.h"
#include "widgets/parts/card.h"
#include "widgets/parts/command_box.h"
#include "widgets/parts/controls.h"
#include "widgets/reshard/shard_table.h"

#include <QPlainTextEdit>

namespace slotscope {

AddGoal::AddGoal(const Simulation& simulation)
    : m_simulation(simulation), m_board(new NodeBoard),
      m_role(new Segmented("Add them as", {"New shards", "Replicas"})), m_addresses(new QPlainTextEdit),
      m_spares(makeButton("useSpares", {}, ButtonKind::Plain, "cpu")),
      m_listing(boxed(column({paragraph("Each must be running, empty and cluster-enabled, and take this "
                                        "cluster's login.",
                                        TextStyle::Muted),
                              {m_addresses, 1},
                              m_spares},
                             10))),
      m_replicasEach(new Segmented("Replicas in each new shard", {"0", "1", "2", "3", "4", "5"})),
      m_shape(boxed(row({{new Label("Replicas in each shard", TextStyle::Muted), 1}, m_replicasEach}))),
      m_moreShards(new Segmented("Shards to add", {"+1", "+2", "+3", "+4", "+5", "+6"})),
      m_count(boxed(row({{new Label("Shards to add", TextStyle::Muted), 1}, m_moreShards}))),
      m_command(new CommandBox), m_shards(makeShardTable("followed", "Shard that gains the replicas")) {
    m_addresses->setObjectName("addresses");
    m_addresses->setAccessibleName("Addresses of the new nodes");
    m_addresses->setPlaceholderText("host:port, one a line or with commas between");
    m_addresses->setTabChangesFocus(true);
    m_addresses->setFont(fontOf(TextStyle::Code));
    m_replicasEach->setCurrent(1);
    auto* side = new Card("Add these nodes", {{m_listing, 2}, m_shape, {m_shards, 3}, m_count, m_command});
    side->body()->addStretch(0);
    side->addTool(m_role);
    side->setFixedWidth(420);
    fill(this, row({{new Card("Shards now", {m_board}), 1}, side}));
    for (const Segmented* choice : {m_role, m_replicasEach, m_moreShards}) {
        connect(choice, &Segmented::chosen, this, &Goal::changed);
    }
    connect(m_addresses, &QPlainTextEdit::textChanged, this, &Goal::changed);
    connect(m_spares, &QPushButton::clicked, this,
            [this] { m_addresses->setPlainText(spares().join('\n')); });
    connect(&simulation, &Simulation::changed, this, &AddGoal::invalidate);
    connect(m_shards, &DataTable::picked, this, &Goal::changed);
    connect(this, &Goal::changed, this, &AddGoal::invalidate);
}

Result<PlanOrder> AddGoal::order(const ClusterState& state) const {
    if (const auto managed = advice(state)) {
        return refuse("{} adds nodes itself: run its command in a terminal.", managed->provider);
    }
    if (!state.origin.canOperate()) {
        return refuse("Nodes cannot be added to a saved copy: open the cluster itself.");
    }
    const std::string addresses = m_addresses->toPlainText().simplified().toStdString();
    if (addresses.empty()) {
        return m_simulation.hasReading() && m_simulation.reading().spares.empty()
                   ? badInput("This simulation has no spare nodes. For a copy that has some, open a twin "
                              "(Ctrl+Shift+O).")
                   : badInput("List the nodes that are to join.");
    }
    const auto list = Address::parseList(addresses);
    if (!list) {
        return passOn(list);
    }
    const Shard* shard = state.shardNumbered(m_shards->pickedKey().toInt());
    if (!asShards() && shard == nullptr) {
        return badInput("Pick the shard that they are to replicate.");
    }
    return PlanOrder{.title = fmt::format("Add {}. Each is examined first, which changes nothing.",
                                          counted(std::ssize(*list), "node")),
                     .needs = PlanOrder::Needs::Newcomers,
                     .addresses = addresses,
                     .growth = asShards() ? Growth{.replicasEach = m_replicasEach->current()}
                                          : Growth{.replicaOf = state.primaryOf(*shard).id}};
}

bool AddGoal::takeUp(const Finding& finding, const ClusterState& state) {
    const bool replicas = finding.remedy.kind == Remedy::Kind::AddReplicas;
    if (!replicas && finding.remedy.kind != Remedy::Kind::AddShards) {
        return false;
    }
    m_role->setCurrent(replicas ? 1 : 0);
    const Shard* shard = replicas && !finding.nodes.empty() ? state.shardOf(finding.nodes.front()) : nullptr;
    m_shards->setPickedKey(shard != nullptr ? QString::number(shard->number) : QString());
    return true;
}

void AddGoal::redraw() {
    const auto managed = advice(state());
    m_listing->setVisible(!managed);
    const auto spare = spares().size();
    m_spares->setVisible(spare > 0);
    m_spares->setText(qs("List the " + counted(spare, "spare node")));
    m_shape->setVisible(!managed && asShards());
    m_shards->setVisible(!managed && !asShards());
    m_count->setVisible(managed && asShards());
    m_command->setVisible(managed.has_value());
    if (managed) {
        m_command->setCommand(qs(managed->command), qs(managed->note));
    }
    m_shards->setRows(shardChoices(state()));
    const Shard* shard = state().shardNumbered(m_shards->pickedKey().toInt());
    m_board->setNodes(observation().state, NodeGrouping::ByShard,
                      shard != nullptr && !asShards() ? std::set{state().primaryOf(*shard).id}
                                                      : std::set<NodeId>());
}

QStringList AddGoal::spares() const {
    QStringList addresses;
    for (const Address& address : m_simulation.reading().spares) {
        if (std::ranges::find(state().nodes(), address, &Node::address) == state().nodes().end()) {
            addresses << qs(address.toString());
        }
    }
    return addresses;
}

bool AddGoal::asShards() const {
    return m_role->current() == 0;
}

std::optional<ProviderAdvice> AddGoal::advice(const ClusterState& state) const {
    return providerGrowthAdvice(state, asShards() ? m_moreShards->current() + 1 : 0);
}

} // namespace slotscope
