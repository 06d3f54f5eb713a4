slotscope_library(session session LINKS operate sim store Qt6Keychain::Qt6Keychain)
slotscope_library(cli cli LINKS session CLI11::CLI11)
target_precompile_headers(cli PRIVATE ${slotscope_common_headers} <filesystem> <iostream> <QJsonArray> <QJsonObject>)
set_source_files_properties(cli/arguments.cpp PROPERTIES COMPILE_DEFINITIONS SLOTSCOPE_VERSION="${PROJECT_VERSION}")

add_executable(slotscope-cli cli/main.cpp)
target_link_libraries(slotscope-cli PRIVATE cli)
set_target_properties(slotscope-cli PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
