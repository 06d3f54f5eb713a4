#include "monitor/atomic_jobs.h"

#include "cluster/text.h"

#include <algorithm>

namespace slotscope {

Command listJobsCommand(Product product) {
    return product == Product::Valkey ? Command{"CLUSTER", "GETSLOTMIGRATIONS"}
                                      : Command{"CLUSTER", "MIGRATION", "STATUS", "ALL"};
}

std::vector<AtomicJob> readJobs(const Reply& reply) {
    std::vector<AtomicJob> jobs;
    for (const Reply& entry : reply.elements) {
        const bool valkey = entry.field("name").type != Reply::Type::Nil;
        const auto text = [&](const char* inValkey, const char* inRedis) {
            return printable(entry.field(valkey ? inValkey : inRedis).text);
        };
        std::string ranges = text("slot_ranges", "slots");
        std::ranges::replace(ranges, ' ', ',');
        const std::string& state = entry.field("state").text;
        // Redis retries a failed import. Its source just keeps each failed attempt in the list.
        const bool retried = !valkey && entry.field("operation").text == "import";
        jobs.push_back({text("name", "id"), text("source_node", "source"), text("target_node", "dest"),
                        SlotSet::parse(ranges).value_or(SlotSet()),
                        state == "success" || state == "completed"    ? AtomicJob::State::Succeeded
                        : state == "cancelled" || state == "canceled" ? AtomicJob::State::Cancelled
                        : state == "failed" && !retried               ? AtomicJob::State::Failed
                                                                      : AtomicJob::State::Running,
                        text("message", "last_error"), static_cast<int>(entry.field("retries").integer)});
    }
    return jobs;
}

} // namespace slotscope
