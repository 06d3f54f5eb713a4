#include "sim/paced_loop.h"

namespace slotscope {

void PacedLoop::setSpeed(double speed) {
    const auto change = [this, speed] {
        m_speed = speed > 0 ? std::min(speed, kMaxSpeed) : 0;
        pace();
    };
    if (clock().isOnThisThread()) {
        change();
    } else {
        run(change);
    }
}

void PacedLoop::await(const std::function<void(Done)>& start) {
    ThreadLoop::await([&](const Done& done) {
        ++m_waiting;
        start([this, done] {
            --m_waiting;
            pace();
            done();
        });
        pace();
    });
}

void PacedLoop::pace() {
    clock().setSpeed(m_speed == 0 && m_waiting > 0 ? 1 : m_speed);
}

} // namespace slotscope
