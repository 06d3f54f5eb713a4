#include "cluster/nodes_view.h"

#include "cluster/text.h"

#include <algorithm>
#include <array>

namespace slotscope {
namespace {

bool isNodeId(std::string_view text) {
    return text.size() == 40 &&
           std::ranges::all_of(text, [](char c) { return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'f'); });
}

// host:port[@bus][,hostname[,key=value…]], where an IPv6 host has no brackets.
bool readAddress(std::string_view field, Node& node) {
    auto endpoints = takeUntil(field, ',');
    node.hostname = printable(takeUntil(field, ','));
    const auto address = takeUntil(endpoints, '@');
    const auto colon = address.rfind(':');
    const auto port = parseNumber<std::uint16_t>(address.substr(colon + 1));
    node.address = {printable(address.substr(0, colon)), port.value_or(0)};
    // The nodes.conf of a cluster that speaks only TLS has no plain port.
    while (node.address.port == 0 && !field.empty()) {
        auto setting = takeUntil(field, ',');
        node.address.port =
            takeUntil(setting, '=') == "tls-port" ? parseNumber<std::uint16_t>(setting).value_or(0) : 0;
    }
    node.busPort = parseNumber<std::uint16_t>(endpoints).value_or(0);
    return port && colon != std::string_view::npos;
}

void readFlags(std::string_view flags, Node& node, NodesView& view) {
    while (!flags.empty()) {
        const auto flag = takeUntil(flags, ',');
        if (flag == "myself") {
            view.self = node.id;
        } else if (flag == "master" || flag == "slave") {
            node.role = flag == "master" ? Role::Primary : Role::Replica;
        } else if (flag == "noaddr") {
            node.address = {};
        }
        node.failed |= flag == "fail";
        node.suspected |= flag == "fail?";
        node.handshake |= flag == "handshake";
        node.noFailover |= flag == "nofailover";
    }
}

// [100->-id] or [100-<-id]
bool readMarker(std::string_view field, Node& node) {
    field = field.substr(1, field.size() - 2);
    const auto slot = SlotRange::parse(takeUntil(field, '-'));
    const auto arrow = takeUntil(field, '-');
    if (!slot || (arrow != ">" && arrow != "<") || !isNodeId(field)) {
        return false;
    }
    node.markers.push_back({slot->first,
                            arrow == ">" ? Marker::Direction::Migrating : Marker::Direction::Importing,
                            NodeId(field)});
    return true;
}

bool readLine(std::string_view line, NodesView& view) {
    std::array<std::string_view, 8> fields;
    std::ranges::generate(fields, [&] { return takeUntil(line, ' '); });
    const auto& [id, address, flags, primary, pingSent, pongReceived, epochText, link] = fields;
    const auto epoch = parseNumber<std::uint64_t>(epochText);

    Node& node = view.nodes.emplace_back();
    node.id = id;
    if (!isNodeId(id) || !readAddress(address, node) || !epoch ||
        (link != "connected" && link != "disconnected")) {
        return false;
    }
    readFlags(flags, node, view);
    node.primaryId = isNodeId(primary) ? primary : "";
    node.configEpoch = *epoch;
    while (!line.empty()) {
        const auto field = takeUntil(line, ' ');
        if (const auto range = SlotRange::parse(field)) {
            node.slots.add(*range);
        } else if (!field.starts_with('[') || !field.ends_with(']') || !readMarker(field, node)) {
            return false;
        }
    }
    return true;
}

std::string formatFlags(const Node& node, bool self) {
    std::string flags;
    for (const auto& [set, name] : {std::pair{self, "myself"},
                                    {node.isPrimary(), "master"},
                                    {node.isReplica(), "slave"},
                                    {node.suspected, "fail?"},
                                    {node.failed, "fail"},
                                    {node.handshake, "handshake"},
                                    {node.address.port == 0, "noaddr"},
                                    {node.noFailover, "nofailover"}}) {
        if (set) {
            flags += flags.empty() ? "" : ",";
            flags += name;
        }
    }
    return flags.empty() ? "noflags" : flags;
}

} // namespace

const Node* NodesView::find(std::string_view id) const {
    const auto node = std::ranges::find(nodes, id, &Node::id);
    return node == nodes.end() ? nullptr : &*node;
}

Result<NodesView> parseNodes(std::string_view text) {
    NodesView view;
    for (int lineNumber = 1; !text.empty(); ++lineNumber) {
        const auto line = trimmed(takeUntil(text, '\n'));
        if (!line.empty() && !readLine(line, view)) {
            return badInput("line {} of the node list is damaged or cut off", lineNumber);
        }
        if (std::ssize(view.nodes) > kMaxNodes) {
            return badInput("the node list is longer than the limit of {} nodes", kMaxNodes);
        }
    }
    if (view.nodes.empty()) {
        return badInput("the node list is empty");
    }
    return view;
}

std::string formatNodes(std::span<const Node> nodes, std::string_view self) {
    std::string text;
    const auto out = std::back_inserter(text);
    for (const Node& node : nodes) {
        fmt::format_to(out, "{} {}:{}@{}{}{} {} {} 0 0 {} {}", node.id, node.address.host, node.address.port,
                       node.busPort, node.hostname.empty() ? "" : ",", node.hostname,
                       formatFlags(node, node.id == self), node.primaryId.empty() ? "-" : node.primaryId,
                       node.configEpoch, node.failed || node.suspected ? "disconnected" : "connected");
        std::string slots = node.slots.toString();
        std::ranges::replace(slots, ',', ' ');
        text += slots.empty() ? "" : " " + slots;
        for (const Marker& marker : node.markers) {
            fmt::format_to(out, " [{}-{}-{}]", marker.slot,
                           marker.direction == Marker::Direction::Migrating ? '>' : '<', marker.peer);
        }
        text += '\n';
    }
    return text;
}

} // namespace slotscope
