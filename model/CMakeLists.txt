slotscope_library(cluster cluster LINKS fmt::fmt tl::expected)
slotscope_library(series series LINKS cluster)
slotscope_library(link link LINKS cluster Qt6::Network PkgConfig::hiredis spdlog::spdlog)

target_precompile_headers(cluster PRIVATE ${slotscope_common_headers})
target_precompile_headers(series REUSE_FROM cluster)
target_precompile_headers(link PRIVATE ${slotscope_common_headers} <spdlog/spdlog.h>)
add_subdirectory(sim)
