include(GNUInstallDirs)

install(TARGETS slotscope slotscope-cli)
set(doc_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/slotscope)
install(FILES ../README.md ../CHANGELOG.md DESTINATION ${doc_folder})
install(DIRECTORY ../docs DESTINATION ${doc_folder})

# Each page is made by running its program.
if(UNIX AND NOT CMAKE_CROSSCOMPILING)
    foreach(program slotscope slotscope-cli)
        set(page ${CMAKE_CURRENT_BINARY_DIR}/${program}.1)
        add_custom_command(OUTPUT ${page} DEPENDS ${program} ${program}.1.in common.roff man_page.cmake VERBATIM
            COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${program}> -DVERSION=${PROJECT_VERSION} -DPAGE=${page}
                -P ${CMAKE_CURRENT_SOURCE_DIR}/man_page.cmake)
        list(APPEND pages ${page})
    endforeach()
    add_custom_target(man_pages ALL DEPENDS ${pages})
    install(FILES ${pages} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

if(LINUX)
    install(FILES slotscope.desktop DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/applications)
    install(FILES org.example.slotscope.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/metainfo)
    install(FILES ../resources/icons/slotscope.svg DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/icons/hicolor/scalable/apps)
    target_link_options(slotscope PRIVATE LINKER:-z,relro,-z,now,--as-needed)
    target_link_options(slotscope-cli PRIVATE LINKER:-z,relro,-z,now,--as-needed)
    include(debian.cmake)
endif()
