set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME slotscope)
# The field is compulsory, and the project has no address.
set(CPACK_PACKAGE_CONTACT "Slotscope maintainers <maintainers@slotscope.invalid>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "monitor, reshard and fail over Redis and Valkey clusters")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Slotscope draws a cluster's hash slots as a heatmap beside each shard's
throughput and memory, says what is wrong and why, and guides resharding,
failover and membership changes, on a live cluster or a simulated one.

This package holds the desktop app and the command line.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION database)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian_docs.cmake)

set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded or run without being linked. Qt's plugins for X11, SVG and TLS come with the libraries that are.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libqt6sql6-sqlite, fonts-inter, hicolor-icon-theme")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-wayland, openssh-client, ca-certificates")

include(CPack)
