add_library(buygate_settings INTERFACE)
target_include_directories(buygate_settings INTERFACE . "${PROJECT_SOURCE_DIR}/include")
target_include_directories(buygate_settings SYSTEM INTERFACE "${RANDOM123_INCLUDE}")
target_compile_definitions(buygate_settings INTERFACE BUYGATE_VERSION="${PROJECT_VERSION}")
target_link_libraries(buygate_settings INTERFACE PkgConfig::LIBRARIES hdf5::hdf5 "${CSV_LIBRARY}"
                      OpenMP::OpenMP_C m)

# The program and the shared library are linked from the same objects.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
set(kernels ${sources})
list(FILTER kernels INCLUDE REGEX "\\.kernel\\.c$")
file(GLOB command_line CONFIGURE_DEPENDS cli/*.c)
file(GLOB api CONFIGURE_DEPENDS api/*.c)
file(GLOB explore CONFIGURE_DEPENDS explore/*.c)
list(REMOVE_ITEM sources ${kernels} ${command_line} ${api} ${explore})

file(GLOB resources RELATIVE "${PROJECT_SOURCE_DIR}" CONFIGURE_DEPENDS ../distributions/*.yaml
     ../plots/*.gp ../runs/*.yaml cli/*.in explore/page/* report/doc/*.css sampling/*.txt)
list(TRANSFORM resources PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE resource_paths)
add_custom_command(
  OUTPUT resources.c
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DFILES=${resources}"
          -DOUTPUT=resources.c -P "${CMAKE_CURRENT_SOURCE_DIR}/base/embed.cmake"
  DEPENDS ${resource_paths} base/embed.cmake
  VERBATIM)

add_library(buygate_api OBJECT ${api})
target_link_libraries(buygate_api PRIVATE buygate_settings)

# The other modules, for the program, the tests and the benchmarks. It is not installed.
add_library(buygate_library STATIC ${sources} resources.c $<TARGET_OBJECTS:buygate_api>)
target_link_libraries(buygate_library PUBLIC buygate_settings)

# Compiles `files` once more, as the copy that base/isa.h calls `name`.
function(add_kernels name files)
  add_library(kernels_${name} OBJECT ${files})
  target_link_libraries(kernels_${name} PRIVATE buygate_settings)
  target_compile_options(kernels_${name} PRIVATE -DBG_KERNEL_ISA=${name} ${ARGN})
  # The loops over months are too short for a call to memset to pay, and packing pointers into
  # vectors only delays them.
  if(CMAKE_C_COMPILER_ID STREQUAL GNU)
    target_compile_options(kernels_${name} PRIVATE -fno-tree-loop-distribute-patterns
                           -fno-tree-slp-vectorize)
  endif()
  target_sources(buygate_library PRIVATE $<TARGET_OBJECTS:kernels_${name}>)
endfunction()

add_kernels(portable "${kernels}")
add_kernels(itemized tco/model/model.kernel.c -DBG_ITEMIZE=1 -DBG_NO_INTRINSICS)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  add_kernels(avx2 "${kernels}" -mavx2 -mfma)
  add_kernels(itemized_avx2 tco/model/model.kernel.c -DBG_ITEMIZE=1 -mavx2 -mfma)
  add_kernels(avx512 "${kernels}" -mavx512f -mavx512dq -mavx512vl -mprefer-vector-width=512)
endif()

# Apart, so that the shared library needs no web server.
add_library(buygate_explore STATIC ${explore})
target_link_libraries(buygate_explore PUBLIC buygate_library PkgConfig::MICROHTTPD)

add_executable(buygate ${command_line})
target_link_libraries(buygate PRIVATE buygate_explore)

# SOVERSION changes only if a program linked against an earlier release would stop working.
add_library(buygate_shared SHARED $<TARGET_OBJECTS:buygate_api>)
add_library(buygate::buygate ALIAS buygate_shared)
set_target_properties(buygate_shared PROPERTIES OUTPUT_NAME buygate EXPORT_NAME buygate
                      VERSION ${PROJECT_VERSION} SOVERSION 0)
target_link_libraries(buygate_shared PRIVATE buygate_library)
target_link_options(buygate_shared PRIVATE LINKER:--exclude-libs,ALL
                    "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/api/exports.map")
target_include_directories(buygate_shared INTERFACE
                           "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")

add_subdirectory(install)
