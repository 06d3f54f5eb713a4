#include "cluster/pasted_nodes.h"

#include "cluster/text.h"

#include <algorithm>

namespace slotscope {
namespace {

constexpr std::size_t kIdLength = 40;
constexpr std::size_t kPongField = 5;
constexpr std::string_view kHexDigits = "0123456789abcdef";
/// What quoting, JSON, Markdown and mail put around a line.
constexpr std::string_view kWrapping = " \"'`,;|>()";

std::string replaced(std::string_view text, std::string_view what, std::string_view with) {
    std::string result;
    for (auto at = text.find(what); at != std::string_view::npos; at = text.find(what)) {
        result.append(text.substr(0, at)).append(with);
        text.remove_prefix(at + what.size());
    }
    return result.append(text);
}

/// With one space between words, and a line end for each quoted one.
std::string plainLine(std::string_view line) {
    std::string plain = replaced(replaced(line, "\\r", ""), "\\n", "\n");
    plain = replaced(replaced(plain, "\u00a0", " "), "\t", " ");
    const auto [first, last] =
        std::ranges::unique(plain, [](char a, char b) { return a == ' ' && b == ' '; });
    plain.erase(first, last);
    return plain;
}

std::string_view unwrapped(std::string_view line) {
    line.remove_prefix(std::min(line.size(), line.find_first_not_of(kWrapping)));
    line = line.substr(0, line.find_last_not_of(kWrapping) + 1);
    // The end of a list of quoted lines, which is no marker's bracket.
    return line.ends_with("\"]") || line.ends_with("']") ? line.substr(0, line.size() - 2) : line;
}

/// From the node's id on; empty for prose, in which an id is not followed by an address.
std::string_view nodePart(std::string_view line) {
    for (std::size_t at = line.find_first_of(kHexDigits); at != std::string_view::npos;) {
        const std::size_t end = std::min(line.size(), line.find_first_not_of(kHexDigits, at));
        std::string_view rest = line.substr(end);
        const bool whole = takeUntil(rest, ' ').empty() && end - at == kIdLength;
        const bool addressed = takeUntil(rest, ' ').find(':') != std::string_view::npos;
        // A line with a broken id is still a node's, and must not be passed over.
        const bool linked =
            at == 0 && end > kIdLength / 4 && line.find("connected") != std::string_view::npos;
        if ((whole && (at == 0 || addressed)) || linked) {
            return line.substr(at);
        }
        at = line.find_first_of(kHexDigits, end);
    }
    return {};
}

bool holdsOnlySlots(std::string_view line) {
    return line.find_first_not_of("0123456789- ") == std::string_view::npos ||
           (line.ends_with(']') &&
            line.find_first_not_of("0123456789abcdef-<>[] ") == std::string_view::npos);
}

class PasteReader {
public:
    /// `last` if the text stops with it, before any line end.
    Result<> read(std::string_view line, int number, bool last) {
        const std::string_view bare = unwrapped(line);
        const std::string_view part = nodePart(bare);
        const bool followsNode = std::exchange(m_afterNode, !part.empty());
        if (!part.empty()) {
            return readNode(part, number, last && trimmed(line).ends_with(part));
        }
        if (followsNode && last && !bare.empty() &&
            bare.find_first_not_of(kHexDigits) == std::string_view::npos) {
            return badInput("line {} is cut off", number);
        }
        if (followsNode && bare.find_first_of("0123456789") != std::string_view::npos &&
            holdsOnlySlots(bare)) {
            return badInput("line {} looks like the rest of the line above: join the two", number);
        }
        return {};
    }

    NodesView view;
    TimePoint latestPong;

private:
    Result<> readNode(std::string_view line, int number, bool unended) {
        const auto parsed = parseNodes(line);
        if (!parsed) {
            return badInput("line {} is damaged or cut off", number);
        }
        const Node& node = parsed->nodes.front();
        if (const Node* known = view.find(node.id)) {
            return *known == node
                       ? Result<>()
                       : badInput("line {} tells of node {} again, and differently: give one list at a time",
                                  number, node.id.substr(0, 8));
        }
        if (std::ssize(view.nodes) == kMaxNodes) {
            return badInput("it lists more than the limit of {} nodes", kMaxNodes);
        }
        if (unended && node.isPrimary() && mayBeCut(line)) {
            return badInput(
                "line {} seems cut off, since slots are missing and the text stops within it; if it "
                "is whole, end it with a line break",
                number);
        }
        view.nodes.push_back(node);
        view.self = parsed->self.empty() ? view.self : parsed->self;
        for (std::size_t field = 0; field < kPongField; ++field) {
            takeUntil(line, ' ');
        }
        constexpr std::int64_t latestPlausibleMs = 10'000'000'000'000;
        if (const auto pong = parseNumber<std::int64_t>(takeUntil(line, ' '));
            pong > 0 && pong < latestPlausibleMs) {
            latestPong = std::max(latestPong, TimePoint(std::chrono::milliseconds(pong.value_or(0))));
        }
        return {};
    }

    /// A range that has lost its last digits is still a range. It shows as the start of one that is missing.
    bool mayBeCut(std::string_view line) const {
        const std::string_view lastWord = line.substr(line.rfind(' ') + 1);
        const auto shorter = parseNodes(line.substr(0, line.rfind(' ')));
        SlotSet missing = SlotSet::all() - (shorter ? shorter->nodes.front().slots : SlotSet());
        for (const Node& node : view.nodes) {
            missing = missing - node.slots;
        }
        return std::ranges::any_of(missing.ranges(), [&](SlotRange range) {
            const std::string whole = SlotSet(range.first, range.last).toString();
            return !shorter || (whole != lastWord && whole.starts_with(lastWord));
        });
    }

    bool m_afterNode = false;
};

ClusterState stateOfList(const NodesView& view, const std::string& name, TimePoint time) {
    const auto none = SlotMetric::unavailable("A list of nodes holds no figures.");
    ClusterState state{
        .origin = {Origin::Kind::NodeList, name},
        .time = time,
        .topology = std::make_shared<Topology>(view.nodes),
        .slots = {none, none, none, {}, std::make_shared<KeySample>(KeySample{.shortfall = none.note()})}};
    state.statuses.assign(view.nodes.size(), {.problem = none.note()});
    state.shards = groupShards(*state.topology);
    for (const Node& line : view.nodes) {
        const SlotSet lost = line.slots - state.topology->find(line.id)->slots;
        if (line.isPrimary() && !lost.empty()) {
            state.dissent.push_back({line.id, lost});
        }
    }
    return state;
}

} // namespace

Result<ClusterState> readPastedNodes(std::string_view text, const std::string& name, TimePoint now) {
    const std::string lines = replaced(replaced(text, "\r\n", "\n"), "\r", "\n");
    PasteReader reader;
    int number = 0;
    for (std::string_view rest = lines; !rest.empty();) {
        const std::string line = plainLine(takeUntil(rest, '\n'));
        const bool last = rest.empty() && !lines.ends_with('\n') && !line.ends_with('\n');
        ++number;
        for (std::string_view pieces = line; !pieces.empty();) {
            const std::string_view piece = takeUntil(pieces, '\n');
            if (const auto read = reader.read(piece, number, last && pieces.empty()); !read) {
                return badInput("{} cannot be read as a list of nodes: {}.", name, read.error().message);
            }
        }
    }
    if (reader.view.nodes.empty()) {
        return badInput("{} is {}.", name,
                        trimmed(text).empty()
                            ? "empty"
                            : "neither a Slotscope snapshot nor CLUSTER NODES output or a nodes.conf");
    }
    return stateOfList(reader.view, name, reader.latestPong == TimePoint() ? now : reader.latestPong);
}

} // namespace slotscope
