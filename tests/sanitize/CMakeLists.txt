add_library(qt_handovers OBJECT qt_handovers.cpp)
target_link_libraries(qt_handovers PUBLIC Qt6::Core)
file(STRINGS qt_handovers.cpp wrapped REGEX "\"__wrap_")
list(TRANSFORM wrapped REPLACE ".*\"__wrap_([A-Za-z0-9_]+)\".*" "LINKER:--wrap=\\1")
target_link_options(qt_handovers INTERFACE ${wrapped})

add_executable(race_canary race_canary.cpp)
target_link_libraries(race_canary PRIVATE link)
add_dependencies(test_programs race_canary)
add_test(NAME sanitize/race_canary COMMAND race_canary)
set_tests_properties(sanitize/race_canary PROPERTIES
    ENVIRONMENT "TSAN_OPTIONS=suppressions='${CMAKE_CURRENT_SOURCE_DIR}/thread.supp';UBSAN_OPTIONS="
    PASS_REGULAR_EXPRESSION "global 'raced'" FAIL_REGULAR_EXPRESSION "global 'handedOver'")

foreach(program race_canary slotscope slotscope-cli model_tests app_tests widgets_tests live_tests)
    target_link_libraries(${program} PRIVATE qt_handovers)
endforeach()
