#pragma once

#include "diagnose/topics.h"
#include "store/csv.h"
#include "store/text_report.h"

namespace slotscope {

/// All that the screens make of an observation, as text: the summary, the findings and every topic's tables.
inline std::string shownFigures(const Observation& observation) {
    std::string text = summaryText(observation, true);
    text.erase(0, text.find('\n')); // where it comes from
    for (const Topic& topic : allTopics()) {
        for (const Exhibit& exhibit : topic.exhibits(observation)) {
            text += exhibit.title + exhibit.note + exhibitText(exhibit);
        }
    }
    return text;
}

} // namespace slotscope
