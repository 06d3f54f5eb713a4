#pragma once

#include "cluster/time.h"

#include <QTest>

#include <stdexcept>

namespace slotscope {

/// For set-up code, where a Qt Test macro could not end the test: throws if `condition` never holds.
template <class Condition>
void waitUntil(const std::string& what, Condition condition, std::chrono::milliseconds patience = 60s) {
    if (!QTest::qWaitFor(condition, static_cast<int>(patience.count()))) {
        throw std::runtime_error("Timed out waiting until " + what);
    }
}

} // namespace slotscope
