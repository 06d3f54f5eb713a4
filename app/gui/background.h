#pragma once

#include <QPointer>
#include <QThreadPool>

#include <functional>
#include <memory>
#include <mutex>
#include <optional>

namespace slotscope {

/// Runs blocking calls off the GUI thread. Its destructor waits for them.
class Background : public QObject {
public:
    // The calls wait rather than compute, so the number of cores is no limit.
    Background() { m_pool.setMaxThreadCount(16); }

    /// `done` gets the result on the GUI thread, unless `asker` has gone by then.
    template <class Work, class Then>
    void run(QObject* asker, Work work, Then done) {
        m_pool.start([this, guard = QPointer(asker), work = std::move(work), done = std::move(done)] {
            QMetaObject::invokeMethod(this, [guard, done, result = work()] {
                if (guard) {
                    done(result);
                }
            });
        });
    }

    /// For something whose destructor blocks.
    void release(std::shared_ptr<void> thing) {
        m_pool.start([thing = std::move(thing)]() mutable { thing.reset(); });
    }

private:
    QThreadPool m_pool;
};

/// Carries values from any thread to the GUI thread. One that a newer overtakes on the way is dropped.
template <class T>
class Latest {
public:
    explicit Latest(std::function<void(const T&)> handler) : m_handler(std::move(handler)) {
        m_box->owner = this;
    }
    Latest(const Latest&) = delete;
    Latest& operator=(const Latest&) = delete;
    ~Latest() {
        const std::scoped_lock lock(m_box->mutex);
        m_box->owner = nullptr;
    }

    /// May outlive this object.
    std::function<void(T)> sender() const {
        return [box = m_box](T value) {
            const std::scoped_lock lock(box->mutex);
            if (Latest* owner = box->owner; owner && !std::exchange(box->value, std::move(value))) {
                QMetaObject::invokeMethod(
                    &owner->m_receiver, [owner] { owner->deliver(); }, Qt::QueuedConnection);
            }
        };
    }

private:
    struct Box {
        std::mutex mutex;
        Latest* owner = nullptr;
        std::optional<T> value;
    };

    void deliver() {
        std::unique_lock lock(m_box->mutex);
        const std::optional<T> value = std::exchange(m_box->value, std::nullopt);
        lock.unlock();
        m_handler(*value);
    }

    std::function<void(const T&)> m_handler;
    std::shared_ptr<Box> m_box = std::make_shared<Box>();
    QObject m_receiver;
};

} // namespace slotscope
