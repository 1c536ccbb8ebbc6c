include(GNUInstallDirs)

install(TARGETS evenfield)
install(FILES evenfield.bash RENAME evenfield
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES evenfield.zsh RENAME _evenfield
  DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
# Debian's zsh looks only here for what is installed under /usr.
install(FILES evenfield.zsh RENAME _evenfield
  DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
install(FILES scenario.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/evenfield)
install(DIRECTORY ../examples DESTINATION ${CMAKE_INSTALL_DATADIR}/evenfield)
install(FILES ../README.md ../LICENSE TYPE DOC)
install(DIRECTORY ../docs TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Evenfield project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Monte Carlo balance simulator for tabletop wargame scenarios")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Scripted agents play a scenario many times, and its designer learns who wins.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_STRIP_FILES ON)
include(CPack)
