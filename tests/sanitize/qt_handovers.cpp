// The system's Qt is not instrumented and locks with futexes, so ThreadSanitizer cannot see it pass work
// between threads. The linker routes the project's calls through these wrappers, each of which declares only
// the order that Qt promises. The names are those of Qt 6.4.
#include <QSemaphore>
#include <QThread>
#include <QThreadPool>
#include <sanitizer/tsan_interface.h>

#include <cstdarg>
#include <sched.h>

using QtPrivate::QSlotObjectBase;
using Task = std::function<void()>;

// clang-format off
bool realInvoke(QObject*, QSlotObjectBase*, Qt::ConnectionType, void*) asm("__real__ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv");
bool seenInvoke(QObject*, QSlotObjectBase*, Qt::ConnectionType, void*) asm("__wrap__ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv");
void realRelease(QSemaphore*, int) asm("__real__ZN10QSemaphore7releaseEi");
void seenRelease(QSemaphore*, int) asm("__wrap__ZN10QSemaphore7releaseEi");
void realAcquire(QSemaphore*, int) asm("__real__ZN10QSemaphore7acquireEi");
void seenAcquire(QSemaphore*, int) asm("__wrap__ZN10QSemaphore7acquireEi");
void realStart(QThread*, QThread::Priority) asm("__real__ZN7QThread5startENS_8PriorityE");
void seenStart(QThread*, QThread::Priority) asm("__wrap__ZN7QThread5startENS_8PriorityE");
bool realWait(QThread*, QDeadlineTimer) asm("__real__ZN7QThread4waitE14QDeadlineTimer");
bool seenWait(QThread*, QDeadlineTimer) asm("__wrap__ZN7QThread4waitE14QDeadlineTimer");
void seenRun(QThreadPool*, Task, int) asm("__wrap__ZN11QThreadPool5startESt8functionIFvvEEi");
void realEnd(QThreadPool*) asm("__real__ZN11QThreadPoolD1Ev");
void seenEnd(QThreadPool*) asm("__wrap__ZN11QThreadPoolD1Ev");
// clang-format on

namespace {

/// A queued call runs after it was posted, and a blocking one ends before its caller goes on.
class QueuedCall : public QSlotObjectBase {
public:
    explicit QueuedCall(QSlotObjectBase* call) : QSlotObjectBase(&handle), m_call(call) {}

private:
    static void handle(int operation, QSlotObjectBase* base, QObject* receiver, void** arguments, bool*) {
        __tsan_acquire(base);
        auto* self = static_cast<QueuedCall*>(base);
        if (operation == Call) {
            self->m_call->call(receiver, arguments);
            __tsan_release(base);
        } else if (operation == Destroy) {
            self->m_call->destroyIfLastRef();
            delete self;
        }
    }

    QSlotObjectBase* m_call;
};

/// A pool's task runs after it was started, and ends before the pool does.
class PoolTask : public QRunnable {
public:
    PoolTask(QThreadPool* pool, Task task) : m_pool(pool), m_task(std::move(task)) { setAutoDelete(false); }

    void run() override {
        __tsan_acquire(this);
        QThreadPool* pool = m_pool;
        m_task();
        delete this;
        __tsan_release(pool);
    }

private:
    QThreadPool* m_pool;
    Task m_task;
};

} // namespace

bool seenInvoke(QObject* receiver, QSlotObjectBase* call, Qt::ConnectionType type, void* result) {
    auto* queued = new QueuedCall(call);
    const bool blocking = type == Qt::BlockingQueuedConnection;
    if (blocking) {
        queued->ref();
    }
    __tsan_release(queued);
    const bool invoked = realInvoke(receiver, queued, type, result);
    if (blocking) {
        __tsan_acquire(queued);
        queued->destroyIfLastRef();
    }
    return invoked;
}

void seenRelease(QSemaphore* semaphore, int count) {
    __tsan_release(semaphore);
    realRelease(semaphore, count);
}

void seenAcquire(QSemaphore* semaphore, int count) {
    realAcquire(semaphore, count);
    __tsan_acquire(semaphore);
}

void seenStart(QThread* thread, QThread::Priority priority) {
    QObject::connect(thread, &QThread::finished, [thread] { __tsan_release(thread); });
    realStart(thread, priority);
}

bool seenWait(QThread* thread, QDeadlineTimer deadline) {
    const bool ended = realWait(thread, deadline);
    if (ended) {
        __tsan_acquire(thread);
    }
    return ended;
}

void seenRun(QThreadPool* pool, Task task, int priority) {
    auto* runnable = new PoolTask(pool, std::move(task));
    __tsan_release(runnable);
    pool->start(runnable, priority);
}

void seenEnd(QThreadPool* pool) {
    realEnd(pool);
    __tsan_acquire(pool);
}

extern "C" int __interceptor_clone(int (*)(void*), void*, int, void*, int*, void*, int*);

// QProcess lets its child share memory until exec, which aborts the sanitizer. Here the child gets a copy.
extern "C" int clone(int (*run)(void*), void* stack, int flags, void* argument, ...) noexcept {
    va_list rest;
    va_start(rest, argument);
    int* pidfd = va_arg(rest, int*);
    va_end(rest);
    return __interceptor_clone(run, stack, flags & ~CLONE_VM, argument, pidfd, nullptr, nullptr);
}
