# What `cmake --install` and CPack ship.
include(GNUInstallDirs)

add_executable(write_manual manual.cpp)
configure_source(write_manual)
target_link_libraries(write_manual PRIVATE cli)
add_custom_command(OUTPUT snakejudge.1 COMMAND write_manual snakejudge.1 ${PROJECT_VERSION}
                   DEPENDS write_manual)
add_custom_target(manual ALL DEPENDS snakejudge.1)

install(TARGETS snakejudge)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/snakejudge.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completion.sh RENAME snakejudge
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
# Where docs/languages.md links to it.
install(FILES ${PROJECT_SOURCE_DIR}/grader/compile/languages.yaml
        DESTINATION ${CMAKE_INSTALL_DOCDIR}/grader/compile)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The snakejudge maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Makes test data for contest problems, grades and stress-tests solutions in a\n\
sandbox that needs no root, and checks and exports problem packages.")
# The libraries come from the binary. A compiler is needed only for solutions in its language.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++, python3, default-jdk-headless")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "nodejs, pypy3, rustc, golang-go, kotlin, bash-completion")
include(CPack)
