#pragma once

#include "tests/support/live_cluster.h"

#include <functional>

namespace slotscope {

/// Runs a program to its end, with the event loop turning, and returns the seconds it took. Throws if it
/// fails.
double timeProgram(const QString& program, const std::vector<std::string>& words);
double timeCli(const std::vector<std::string>& words);
double median(std::vector<double> values);
double medianOf(int runs, const std::function<double()>& run);

/// Prints one measured figure, with its target if it has one.
void report(const std::string& what, const std::string& figure);
void reportTime(const std::string& what, double seconds);
void reportAtLeast(const std::string& what, double value, double target, std::string_view unit = "×");
void reportAtMost(const std::string& what, double value, double target, std::string_view unit);

using Benchmarks = std::vector<std::pair<std::string, std::function<void()>>>;

Benchmarks reshardBenchmarks();
Benchmarks monitorBenchmarks();
Benchmarks commandBenchmarks();
Benchmarks windowBenchmarks();
Benchmarks historyBenchmarks();
Benchmarks checkBenchmarks();
Benchmarks hangBenchmarks();

} // namespace slotscope
