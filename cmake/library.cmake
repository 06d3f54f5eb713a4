# slotscope_library(NAME FOLDER [LINKS ...]): every source under FOLDER, less main.cpp, as one static library.
function(slotscope_library name folder)
    cmake_parse_arguments(arg "" "" LINKS ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/model)
    target_link_libraries(${name} PUBLIC ${arg_LINKS})
    set_property(GLOBAL APPEND PROPERTY slotscope_libraries ${name})
endfunction()

# The standard headers that nearly every file needs, for precompiling.
set(slotscope_common_headers <algorithm> <chrono> <functional> <map> <memory> <optional> <ranges> <set>
    <string> <unordered_map> <variant> <vector> <fmt/format.h> <tl/expected.hpp>)
