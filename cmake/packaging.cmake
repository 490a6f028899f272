# What `cmake --install` installs, and `cpack -G DEB` packages under /usr.
include(GNUInstallDirs)

install(TARGETS minesweeperd)

# Fills in a template, and installs it as Debian wants: in gzip -9, with no name or time inside.
function(install_compressed template name destination)
  configure_file(${template} ${name} @ONLY)
  execute_process(COMMAND gzip -9n --keep --force ${PROJECT_BINARY_DIR}/${name}
                  RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "gzip could not compress ${name}: ${status}")
  endif()
  install(FILES ${PROJECT_BINARY_DIR}/${name}.gz DESTINATION ${destination})
endfunction()

# Debian takes whoever builds a package for its maintainer, and demands a mail address.
set(MINESWEEPER_MAINTAINER "Local build <nobody@example.org>" CACHE STRING
    "The Debian package's maintainer, as NAME <ADDRESS>")
string(TIMESTAMP build_date "%a, %d %b %Y %H:%M:%S +0000" UTC)

install_compressed(packaging/minesweeperd.1.in minesweeperd.1 ${CMAKE_INSTALL_MANDIR}/man1)
install_compressed(CHANGELOG.md NEWS ${CMAKE_INSTALL_DOCDIR})
install_compressed(packaging/debian/changelog.in changelog ${CMAKE_INSTALL_DOCDIR})
install(FILES packaging/debian/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES packaging/debian/lintian-overrides RENAME minesweeperd
        DESTINATION ${CMAKE_INSTALL_DATADIR}/lintian/overrides)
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
set(CPACK_PACKAGE_CONTACT "${MINESWEEPER_MAINTAINER}")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION web)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Serves Minesweeper to browsers, terminals and bots, with hints, boards that
never need a guess, replays and shared play.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON) # Depends comes from what the program links.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates) # For Redis over TLS.
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA postinst prerm postrm)
list(TRANSFORM CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA PREPEND ${PROJECT_SOURCE_DIR}/packaging/debian/)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
