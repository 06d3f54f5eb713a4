// libFuzzer's entry points. Usage: slotscope-fuzz --NAME [libFuzzer's flags] CORPUS_FOLDER|INPUT_FILE...
#include "tests/fuzz/fuzzer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <span>

namespace {

slotscope::Fuzzer chosen;

std::string_view textOf(const std::uint8_t* data, std::size_t size) {
    return {reinterpret_cast<const char*>(data), size};
}

void sow(const std::filesystem::path& corpus) {
    int number = 0;
    for (const std::string& seed : chosen.seeds()) {
        std::ofstream(corpus / fmt::format("seed-{}", ++number), std::ios::binary) << seed;
    }
}

} // namespace

extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

int LLVMFuzzerInitialize(const int* argc, char*** argv) {
    const std::span words(*argv, *argc);
    for (const slotscope::Fuzzer& fuzzer : slotscope::allFuzzers()) {
        if (words.size() > 2 && words[1] == fmt::format("--{}", fuzzer.name)) {
            chosen = fuzzer;
        }
    }
    if (chosen.run == nullptr) {
        fmt::print(stderr, "Give a fuzzer's name, as in --nodes, and then a folder or files.\n");
        std::exit(2);
    }
    if (std::filesystem::is_directory(words.back())) {
        sow(words.back());
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosen.run(textOf(data, size));
    return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
    const bool bySyntax = chosen.mutate != nullptr && seed % 3 != 0;
    const std::string changed = bySyntax ? chosen.mutate(textOf(data, size), seed) : "";
    if (changed.empty() || changed.size() > room) {
        return LLVMFuzzerMutate(data, size, room);
    }
    std::ranges::copy(changed, data);
    return changed.size();
}
}
