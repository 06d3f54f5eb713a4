#pragma once

#include "series/observation.h"
#include "widgets/parts/view_context.h"

#include <QString>

#include <functional>
#include <vector>

namespace slotscope {

/// One line of the search box, and what choosing it does.
struct SearchHit {
    QString kind;
    QString title;
    QString detail;
    std::function<void()> follow;
    QString synonyms; ///< an action is found by these too
    int shard = 0;
};

/// The slots, shards, actions, findings and nodes that match, in that order, and last the text as a key. No
/// text gives every action.
std::vector<SearchHit> searchFor(const QString& text, const Observation& seen,
                                 const std::vector<SearchHit>& actions, ViewContext& context);

} // namespace slotscope
