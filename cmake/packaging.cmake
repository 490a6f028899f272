# What `cmake --install` installs, and `cpack -G DEB` packages under /usr.
include(GNUInstallDirs)

install(TARGETS minesweeperd)

configure_file(packaging/minesweeperd.1.in minesweeperd.1 @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/minesweeperd.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES packaging/nginx.conf packaging/Caddyfile packaging/fail2ban.conf
        DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples)

# The unit names the program's path, and the prefix is known only at install time.
install(CODE "
  get_filename_component(bindir \"${CMAKE_INSTALL_BINDIR}\" ABSOLUTE
                         BASE_DIR \"\${CMAKE_INSTALL_PREFIX}\")
  configure_file(\"${PROJECT_SOURCE_DIR}/packaging/minesweeperd.service.in\"
                 \"${PROJECT_BINARY_DIR}/minesweeperd.service\" @ONLY)")
install(FILES ${PROJECT_BINARY_DIR}/minesweeperd.service DESTINATION lib/systemd/system)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The minesweeperd maintainers")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Serves Minesweeper to browsers, terminals and bots, with hints, boards that
never need a guess, replays and shared play.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON) # Depends comes from what the program links.
file(GLOB CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA packaging/debian/*)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
