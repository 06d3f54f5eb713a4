option(SLOTSCOPE_FUZZ "Link the fuzzers with Clang's libFuzzer" OFF)

slotscope_library(fuzzers . LINKS session)
target_compile_definitions(fuzzers PRIVATE SLOTSCOPE_FIXTURES_DIR="${PROJECT_SOURCE_DIR}/tests/fixtures")
target_link_libraries(app_tests PRIVATE fuzzers)

if(SLOTSCOPE_FUZZ)
    foreach(library cluster series plan diagnose link monitor store session)
        target_compile_options(${library} PRIVATE -fsanitize=fuzzer-no-link)
    endforeach()
    add_executable(slotscope-fuzz main.cpp)
    target_link_options(slotscope-fuzz PRIVATE -fsanitize=fuzzer)
else()
    # Compiled and linted, though there is no libFuzzer to link.
    add_library(slotscope-fuzz OBJECT main.cpp)
    target_compile_options(fuzzers PRIVATE -O0)
endif()
target_link_libraries(slotscope-fuzz PRIVATE fuzzers)
