#pragma once

#include <filesystem>
#include <source_location>
#include <string>
#include <vector>

namespace slotscope {

/// Feeds any bytes to some parsers, and what they accept to the code that would get it next. None opens a
/// connection.
struct Fuzzer {
    std::string_view name;
    /// Whether a parser accepted the input. Aborts if a property fails.
    bool (*run)(std::string_view input) = nullptr;
    /// Inputs that are accepted.
    std::vector<std::string> (*seeds)() = nullptr;
    /// Rearranges an input along its syntax, as changes to single bytes seldom would. May be null.
    std::string (*mutate)(std::string_view input, unsigned seed) = nullptr;
};

Fuzzer nodesFuzzer();
Fuzzer infoFuzzer();
Fuzzer typedFuzzer();
Fuzzer filesFuzzer();
std::vector<Fuzzer> allFuzzers();

/// Aborts, which is how libFuzzer learns of a fault.
void mustHold(bool property, std::source_location where = std::source_location::current());

/// By its path under tests/fixtures.
std::string fixtureBytes(const std::filesystem::path& name);

} // namespace slotscope
