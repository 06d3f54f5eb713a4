#include "link/io_loop.h"

#include <stdexcept>

namespace slotscope {

void VirtualLoop::await(const std::function<void(Done)>& start) {
    bool finished = false;
    start([&] { finished = true; });
    while (!finished) {
        if (!m_clock.step()) {
            throw std::logic_error("Waiting for work that no timer will finish");
        }
    }
}

} // namespace slotscope
