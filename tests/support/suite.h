#pragma once

#include "cluster/result.h"

#include <QTest>
#include <rapidcheck.h>

#include <functional>
#include <map>

namespace slotscope {

/// Each test file's class, by the file's name.
std::map<QString, std::function<std::unique_ptr<QObject>()>>& testSuites();
bool registerSuite(const char* file, std::function<std::unique_ptr<QObject>()> make);

/// What went wrong, or nothing: for comparing with an empty string, so that a failure shows its message.
template <class T>
std::string errorOf(const Result<T>& result) {
    return result ? "" : result.error().message;
}

} // namespace slotscope

template <>
inline char* QTest::toString(const std::string& t) {
    return qstrdup(t.c_str());
}

#define SLOTSCOPE_SUITE(Class)                                                                               \
    static const bool registered##Class = registerSuite(__FILE__, [] { return std::make_unique<Class>(); });

#define VERIFY_OK(result) QCOMPARE(errorOf(result), std::string())

#define VERIFY_CONTAINS(text, part)                                                                          \
    do {                                                                                                     \
        const auto& whole_ = std::string(text);                                                              \
        QVERIFY2(whole_.find(part) != std::string::npos, whole_.c_str());                                    \
    } while (false)
