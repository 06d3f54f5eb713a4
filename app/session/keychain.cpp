#include "app/session/keychain.h"

#include "link/thread_loop.h"

#include <QCoreApplication>
#include <qt6keychain/keychain.h>

namespace slotscope::keychain {
namespace {

/// QtKeychain queues every job on the thread that ran its first, so that thread has to last.
ThreadLoop& keychainLoop() {
    static ThreadLoop* const loop = [] {
        qAddPostRoutine([] { delete &keychainLoop(); });
        return new ThreadLoop;
    }();
    return *loop;
}

template <class Job>
Result<std::string> runJob(const std::string& name, const std::string& password = {}) {
    Result<std::string> result;
    keychainLoop().await([&](const Done& done) {
        auto* job = new Job("slotscope"); // deletes itself
        job->setInsecureFallback(false);
        job->setKey(QString::fromStdString(name));
        if constexpr (std::is_same_v<Job, QKeychain::WritePasswordJob>) {
            job->setTextData(QString::fromStdString(password));
        }
        QObject::connect(job, &Job::finished, [&result, job, done] {
            if (job->error() != QKeychain::NoError) {
                result = refuse("{}", job->errorString().simplified().toStdString());
            } else if constexpr (std::is_same_v<Job, QKeychain::ReadPasswordJob>) {
                result = job->textData().toStdString();
            }
            done();
        });
        job->start();
    });
    return result;
}

} // namespace

Result<std::string> read(const std::string& name) {
    return runJob<QKeychain::ReadPasswordJob>(name);
}

Result<> write(const std::string& name, const std::string& password) {
    return runJob<QKeychain::WritePasswordJob>(name, password).map([](const std::string&) {});
}

Result<> erase(const std::string& name) {
    return runJob<QKeychain::DeletePasswordJob>(name).map([](const std::string&) {});
}

} // namespace slotscope::keychain
