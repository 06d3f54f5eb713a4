#include "app/cli/command.h"
#include "app/cli/status_report.h"
#include "store/csv.h"
#include "store/slots_json.h"
#include "store/text_table.h"

namespace slotscope {
namespace {

void printSlotsSummary(std::ostream& out, const ClusterState& state) {
    const auto& [keys, memory, traffic, withHugeKeys, sample] = state.slots;
    const auto row = [&state](std::string first, std::string second, const SlotSet& slots) {
        Table::Row cells{std::move(first), std::move(second)};
        for (const SlotMetric* metric : {&state.slots.keys, &state.slots.memory, &state.slots.traffic}) {
            cells.push_back(metric->format(metric->sum(slots)));
        }
        return cells;
    };
    Table shards({"PRIMARY", "SLOTS", "KEYS", "MEMORY", "TRAFFIC"}, "llrrr");
    for (const Shard& shard : state.shards) {
        const Node& primary = state.primaryOf(shard);
        shards.add(
            row(primary.name(), primary.slots.empty() ? "none" : primary.slots.brief(), primary.slots));
    }
    shards.print(out);

    Table heaviest({"HEAVIEST SLOTS", "PRIMARY", "KEYS", "MEMORY", "TRAFFIC"}, "llrrr");
    for (const Slot slot : (memory.available() ? memory : keys).heaviest(10)) {
        const Node* owner = state.topology->ownerOf(slot);
        heaviest.add(row(std::to_string(slot), owner != nullptr ? owner->name() : "none", {slot, slot}));
    }
    out << '\n';
    heaviest.print(out);
    for (const auto& [name, metric] :
         {std::pair{"Keys", &keys}, {"Memory", &memory}, {"Traffic", &traffic}}) {
        out << (metric->note().empty() ? "" : fmt::format("\n{}: {}\n", name, metric->note()));
    }
}

class SlotsCommand : public TargetCommand {
    Arguments declare(Arguments& parent) override {
        Arguments arguments =
            declareWithTarget(parent, "slots", "Measure the keys, memory and traffic of every slot");
        arguments.flag("--json", m_json, "Print JSON");
        arguments.flag("--csv", m_csv, "Print a row a slot", "--json");
        declareSampling(arguments, m_sampleSeconds);
        return arguments;
    }

    Result<ExitStatus> runOn(Session& session, Console& console) override {
        const auto measure = [&](const StatePtr& polled) {
            return measureEverything(session, polled, m_sampleSeconds);
        };
        return session.inspect().and_then(measure).map([&](const StatePtr& state) {
            const SlotData& data = state->slots;
            if (m_json) {
                printJson(
                    console.out,
                    {{"keys", slotValuesJson(data.keys)},
                     {"memory", slotValuesJson(data.memory)},
                     {"memory_estimated", data.memory.available() ? data.memory.estimated() : QJsonValue()},
                     {"traffic", slotValuesJson(data.traffic)},
                     {"traffic_unit",
                      data.traffic.available() ? toJson(unitName(data.traffic.unit())) : QJsonValue()}});
            } else if (m_csv) {
                console.out << slotsCsv(*state);
            } else {
                printSlotsSummary(console.out, *state);
            }
            return ExitStatus::Done;
        });
    }

    bool m_json = false;
    bool m_csv = false;
    double m_sampleSeconds = 0;
};

} // namespace

std::unique_ptr<CliCommand> makeSlotsCommand() {
    return std::make_unique<SlotsCommand>();
}

} // namespace slotscope
