# It is loaded into gnuplot, which is not sanitized.
add_library(quick_png MODULE quick_png.c)
set_target_properties(quick_png PROPERTIES PREFIX buygate_
                      LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_compile_definitions(quick_png PRIVATE _GNU_SOURCE)
target_compile_options(quick_png PRIVATE -fno-sanitize=all)
target_link_options(quick_png PRIVATE -fno-sanitize=all)
target_link_libraries(quick_png PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(buygate quick_png)

include(GNUInstallDirs)
install(TARGETS quick_png DESTINATION "${CMAKE_INSTALL_LIBDIR}/buygate")
file(RELATIVE_PATH from_program "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}/buygate")
set_property(SOURCE ../src/plot/environment.c TARGET_DIRECTORY buygate_library
             PROPERTY COMPILE_DEFINITIONS "INSTALLED_MODULES=\"${from_program}\"")
