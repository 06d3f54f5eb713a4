cmake_minimum_required(VERSION 3.25)
project(Slotscope VERSION 0.1.0 LANGUAGES CXX)

option(BUILD_TESTING "Build the tests and benchmarks" OFF)
include(cmake/toolchain.cmake)
include(cmake/library.cmake)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Network Sql Widgets Svg PrintSupport)
find_package(QCustomPlotQt6 REQUIRED)
find_package(spdlog REQUIRED)
find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(tl-expected REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(hiredis REQUIRED IMPORTED_TARGET hiredis)

add_subdirectory(model)
add_subdirectory(app)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
