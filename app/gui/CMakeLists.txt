slotscope_library(gui . LINKS widgets session CLI11::CLI11)
set_target_properties(gui PROPERTIES AUTOMOC ON)
target_precompile_headers(gui PRIVATE ${slotscope_common_headers} <QtWidgets>)
target_compile_definitions(gui PRIVATE SLOTSCOPE_VERSION="${PROJECT_VERSION}")

add_executable(slotscope main.cpp)
target_link_libraries(slotscope PRIVATE gui)
set_target_properties(slotscope PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
