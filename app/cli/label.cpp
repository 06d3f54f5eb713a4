#include "app/cli/command.h"

namespace slotscope {
namespace {

class LabelCommand : public TargetCommand {
    Arguments declare(Arguments& parent) override {
        Arguments arguments = declareWithTarget(
            parent, "label", "Say which host and zone a node is on; with neither, forget its label");
        arguments.required("NODE", m_node, kNodeHelp);
        arguments.option("--host", m_place.host, "The machine, where the address does not tell");
        arguments.option("--zone", m_place.zone, "The availability zone or rack");
        return arguments;
    }

    Result<ExitStatus> runOn(Session& session, Console& console) override {
        return session.inspect().and_then([&](const StatePtr& state) {
            return state->topology->resolve(m_node).and_then([&](const Node* node) {
                return session.setLabels({{node->id, m_place}}).map([&] {
                    console.out << "Saved the label of " << node->name() << ".\n";
                    return ExitStatus::Done;
                });
            });
        });
    }

    std::string m_node;
    Place m_place;
};

} // namespace

std::unique_ptr<CliCommand> makeLabelCommand() {
    return std::make_unique<LabelCommand>();
}

} // namespace slotscope
