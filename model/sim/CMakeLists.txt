slotscope_library(sim . LINKS link)
target_precompile_headers(sim PRIVATE ${slotscope_common_headers} <cmath> <deque> <span>)

file(GLOB scenarios CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/scenarios/*.json)
qt_add_resources(sim scenarios PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${scenarios}
    OUTPUT_TARGETS generated)
# Lint reads every unity file, and generated code is not ours to lint.
set_target_properties(${generated} PROPERTIES UNITY_BUILD OFF)
