#include "tests/fuzz/fuzzer.h"

#include <fmt/format.h>

#include <cstdlib>
#include <fstream>

namespace slotscope {

std::vector<Fuzzer> allFuzzers() {
    return {nodesFuzzer(), infoFuzzer(), typedFuzzer(), filesFuzzer()};
}

void mustHold(bool property, std::source_location where) {
    if (!property) {
        fmt::print(stderr, "The property at {}:{} fails.\n", where.file_name(), where.line());
        std::abort();
    }
}

std::string fixtureBytes(const std::filesystem::path& name) {
    std::ifstream file(SLOTSCOPE_FIXTURES_DIR / name, std::ios::binary);
    mustHold(file.is_open());
    return {std::istreambuf_iterator<char>(file), {}};
}

} // namespace slotscope
