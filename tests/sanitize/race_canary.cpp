// Holds one real race, to show that what qt_handovers.cpp and thread.supp excuse does not hide it.
#include "link/thread_loop.h"

#include <QCoreApplication>

int handedOver = 0;
int raced = 0;

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    slotscope::ThreadLoop loop;
    ++handedOver;
    loop.await([](const auto& done) {
        ++handedOver;
        done();
    });
    ++handedOver;

    // Relaxed, so it lets the other thread go first without ordering the two.
    static std::atomic<bool> written = false;
    // The sanitizer misses a single race now and then.
    for (int round = 0; round < 50; ++round) {
        loop.post([] {
            ++raced;
            written.store(true, std::memory_order_relaxed);
        });
        while (!written.exchange(false, std::memory_order_relaxed)) {
            QThread::yieldCurrentThread();
        }
        ++raced;
    }
}
