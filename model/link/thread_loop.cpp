#include "link/thread_loop.h"

#include <QSemaphore>

namespace slotscope {

ThreadLoop::ThreadLoop(Duration clockBehind) {
    m_thread.setObjectName("io");
    m_context.moveToThread(&m_thread);
    m_thread.start();
    QMetaObject::invokeMethod(
        &m_context, [&] { m_clock = std::make_unique<LoopClock>(clockBehind); },
        Qt::BlockingQueuedConnection);
}

ThreadLoop::~ThreadLoop() {
    post([this] {
        m_clock.reset();
        m_thread.quit();
    });
    m_thread.wait();
}

void ThreadLoop::await(const std::function<void(Done)>& start) {
    // Two counts: `start` lives in the caller's frame, so it must have returned too, even if it finished at
    // once.
    const auto pending = std::make_shared<QSemaphore>();
    post([&start, pending] {
        start([pending] { pending->release(); });
        pending->release();
    });
    pending->acquire(2);
}

void ThreadLoop::post(std::function<void()> work) {
    QMetaObject::invokeMethod(&m_context, std::move(work), Qt::QueuedConnection);
}

} // namespace slotscope
