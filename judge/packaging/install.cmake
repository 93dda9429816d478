install(TARGETS judge DESTINATION bin)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/judge.bash
  DESTINATION share/bash-completion/completions RENAME judge)
# Zsh looks in the first below /usr/local, and in the second below Debian's /usr.
foreach(folder site-functions vendor-completions)
  install(FILES ${CMAKE_CURRENT_LIST_DIR}/_judge DESTINATION share/zsh/${folder})
endforeach()
install(FILES README.md DESTINATION share/doc/rubble-kit)
# The judge holds a copy of KaTeX, for exported statements.
install(FILES /usr/share/doc/libjs-katex/copyright DESTINATION share/doc/rubble-kit
  RENAME copyright.katex OPTIONAL)
install(DIRECTORY docs DESTINATION share/doc/rubble-kit)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME rubble-kit)
set(CPACK_PACKAGE_CONTACT "Rubble Kit maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Local judge for contest problems")
set(CPACK_PACKAGE_DESCRIPTION "Verifies, stress-tests, times and submits solutions.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_RUBBLE_LAZY_LIBRARIES ${RUBBLE_LAZY_LIBRARIES})
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/lazy_dependencies.cmake)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++, unifdef, ca-certificates, bubblewrap (>= 0.8)")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "git, valgrind, python3")
include(CPack)
