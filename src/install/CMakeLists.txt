# What `cmake --install` and `cpack` give. An installed tree can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(here "${CMAKE_CURRENT_BINARY_DIR}")
set(examples "${CMAKE_INSTALL_DATADIR}/buygate/examples")
set(cmake_files "${CMAKE_INSTALL_LIBDIR}/cmake/buygate")

install(TARGETS buygate)
install(TARGETS buygate_shared EXPORT buygate INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY "${PROJECT_SOURCE_DIR}/include/" TYPE INCLUDE)
add_custom_target(installable ALL)
add_dependencies(installable buygate buygate_shared)

install(EXPORT buygate NAMESPACE buygate:: FILE buygateConfig.cmake DESTINATION "${cmake_files}")
write_basic_package_version_file(buygateConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${here}/buygateConfigVersion.cmake" DESTINATION "${cmake_files}")

file(RELATIVE_PATH pc_to_include "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig"
     "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(buygate.pc.in buygate.pc @ONLY)
install(FILES "${here}/buygate.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

# Installs what `buygate help FLAG` prints.
function(install_help flag file destination)
  add_custom_command(
    OUTPUT "${here}/${file}"
    COMMAND buygate help ${flag} > "${here}/${file}"
    DEPENDS buygate
    VERBATIM)
  target_sources(installable PRIVATE "${here}/${file}")
  install(FILES "${here}/${file}" DESTINATION "${destination}" ${ARGN})
endfunction()

if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  message(WARNING "The program writes its own man page and completion, so without "
                  "CMAKE_CROSSCOMPILING_EMULATOR they are left out.")
else()
  install_help(--man buygate.1 "${CMAKE_INSTALL_MANDIR}/man1")
  install_help(--bash-completion buygate.bash "${CMAKE_INSTALL_DATADIR}/bash-completion/completions"
               RENAME buygate)
endif()

install(DIRECTORY "${PROJECT_SOURCE_DIR}/runs/" DESTINATION "${examples}" USE_SOURCE_PERMISSIONS
        PATTERN results EXCLUDE PATTERN build EXCLUDE)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" TYPE DOC)
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" copyright TYPE DOC)
install(FILES "${PROJECT_SOURCE_DIR}/README.md" TYPE DOC OPTIONAL)
# The manual's links to runs/ then lead to the examples.
file(RELATIVE_PATH docs_to_examples "${CMAKE_INSTALL_FULL_DOCDIR}"
     "${CMAKE_INSTALL_FULL_DATADIR}/buygate/examples")
file(CREATE_LINK "${docs_to_examples}" "${here}/runs" SYMBOLIC)
install(FILES "${here}/runs" TYPE DOC)

include(deb.cmake)
