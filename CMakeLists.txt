cmake_minimum_required(VERSION 3.19)
project(buygate VERSION 0.2.0 LANGUAGES C
        DESCRIPTION "Monte Carlo odds that buying GPUs beats renting them")

option(BUYGATE_WERROR "Treat compiler warnings as errors" OFF)
option(BUYGATE_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(BUYGATE_FUZZ "Build the libFuzzer programs in tests/fuzz; needs clang" OFF)
option(BUYGATE_TESTS "Build the tests, where CUnit is installed" ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# Fusing a multiplication and an addition changes the rounding, so only the source may ask for it.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes
                    -Wmissing-prototypes -Wvla -Wformat=2 -Wno-overlength-strings)
add_compile_definitions(_XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64)
if(BUYGATE_WERROR)
  add_compile_options(-Werror)
endif()
if(BUYGATE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

if(BUYGATE_FUZZ)
  if(NOT CMAKE_C_COMPILER_ID MATCHES Clang)
    message(FATAL_ERROR "BUYGATE_FUZZ needs clang. Configure a new folder with CC=clang.")
  endif()
  add_compile_options(-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=fuzzer-no-link,address,undefined)
endif()

find_package(OpenMP REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET glib-2.0>=2.68 gsl yaml-0.1 jansson
                  libcmark-gfm libxxhash xlsxwriter minizip)
pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.71)
# The first release with H5Pset_file_locking.
find_package(HDF5 1.10.7 REQUIRED COMPONENTS C)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(RANDOM123_INCLUDE Random123/threefry.h REQUIRED)

add_subdirectory(src)
add_subdirectory(bench)
if(BUYGATE_FUZZ AND EXISTS "${PROJECT_SOURCE_DIR}/tests/fuzz/CMakeLists.txt")
  add_subdirectory(tests/fuzz)
endif()

pkg_check_modules(CUNIT QUIET IMPORTED_TARGET cunit)
if(BUYGATE_TESTS AND CUNIT_FOUND)
  enable_testing()
  add_subdirectory(tests)
endif()
