find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)

# Linking all of a library with only what it declares makes a wrong include fail.
get_property(libraries GLOBAL PROPERTY slotscope_libraries)
file(CONFIGURE OUTPUT empty_main.cpp CONTENT "int main() {}\n")
foreach(library IN LISTS libraries)
    add_executable(layering_${library} ${CMAKE_CURRENT_BINARY_DIR}/empty_main.cpp)
    target_link_libraries(layering_${library} PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,${library}>)
endforeach()

slotscope_library(support support LINKS ${libraries} Qt6::Test Qt6::Widgets rapidcheck)
set_target_properties(support PROPERTIES AUTOMOC ON)
target_compile_definitions(support PUBLIC SLOTSCOPE_BIN_DIR="${PROJECT_BINARY_DIR}/bin"
    SLOTSCOPE_FIXTURES_DIR="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
# Unoptimised, tests compile in a third of the time; the code that they test is optimised.
target_compile_options(support PUBLIC $<$<NOT:$<STREQUAL:$<TARGET_PROPERTY:NAME>,slotscope-bench>>:-O0>)
target_precompile_headers(support PRIVATE ${slotscope_common_headers} <QtTest> <QtWidgets> <rapidcheck.h>)

add_custom_target(test_programs)
add_dependencies(test_programs slotscope slotscope-cli)

# One executable a folder, and one CTest test for each of its *_test.cpp files.
foreach(folder model app widgets live)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    add_executable(${folder}_tests support/main.cpp ${sources})
    target_link_libraries(${folder}_tests PRIVATE support)
    add_dependencies(test_programs ${folder}_tests)
    set_target_properties(${folder}_tests PROPERTIES AUTOMOC ON AUTOGEN_TARGET_DEPENDS "${sources}")
    target_precompile_headers(${folder}_tests REUSE_FROM support)
    list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM suite)
        add_test(NAME ${folder}/${suite} COMMAND ${folder}_tests ${suite})
        set_tests_properties(${folder}/${suite} PROPERTIES TIMEOUT 1800)
    endforeach()
endforeach()

file(GLOB sources CONFIGURE_DEPENDS bench/*.cpp bench/*.h)
add_executable(slotscope-bench ${sources})
# The linker keeps the first copy of each template, which must not be one of the tests' unoptimised ones.
target_link_libraries(slotscope-bench PRIVATE ${libraries} support)
target_precompile_headers(slotscope-bench PRIVATE ${slotscope_common_headers} <QtTest> <QtWidgets>)
add_executable(first_frame_empty_plot bench/first_frame/empty_plot.cpp)
target_link_libraries(first_frame_empty_plot PRIVATE QCustomPlotQt6::QCustomPlotQt6 Qt6::Widgets Qt6::PrintSupport)
target_include_directories(first_frame_empty_plot PRIVATE ${PROJECT_SOURCE_DIR})
add_executable(first_frame_demo bench/first_frame/demo.cpp)
target_link_libraries(first_frame_demo PRIVATE gui)
add_dependencies(slotscope-bench first_frame_empty_plot first_frame_demo)
add_dependencies(live_tests slotscope-cli)

add_subdirectory(fuzz)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
    # Slow to instrument when optimised, and Qt does most of their work.
    foreach(library widgets gui cli)
        target_compile_options(${library} PRIVATE -O0)
    endforeach()
endif()
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
    add_subdirectory(sanitize)
endif()
