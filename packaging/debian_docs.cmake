# Run by CPack on the staged files: adds and compresses what Debian's policy asks for.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
set(doc ${share}/doc/slotscope)

file(READ ${CMAKE_CURRENT_LIST_DIR}/copyright copyright)
foreach(built_in bootstrap-icons libcli11-dev libexpected-dev)
    file(READ /usr/share/doc/${built_in}/copyright notice)
    string(REGEX REPLACE "^Format:[^\n]*\n" "" notice "${notice}")
    string(APPEND copyright "\n---- ${built_in} ----\n\n${notice}")
endforeach()
file(WRITE ${doc}/copyright "${copyright}")

string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${doc}/changelog "slotscope (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * The changes are listed in CHANGELOG.md.

 -- ${CPACK_PACKAGE_CONTACT}  ${date}
")
file(CHMOD ${doc}/copyright ${doc}/changelog PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)

file(GLOB pages ${share}/man/man1/*.1)
execute_process(COMMAND gzip -9n ${pages} ${doc}/changelog COMMAND_ERROR_IS_FATAL ANY)
