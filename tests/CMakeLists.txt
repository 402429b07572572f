# One CUnit program for each folder, which mirrors the module of that name in src/.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC buygate_library PkgConfig::CUNIT)
target_compile_definitions(test_support PUBLIC SOURCE_ROOT="${PROJECT_SOURCE_DIR}"
                           BUYGATE_PROGRAM="$<TARGET_FILE:buygate>")

file(GLOB modules RELATIVE "${PROJECT_SOURCE_DIR}/src" CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/*")
foreach(module IN LISTS modules)
  file(GLOB sources CONFIGURE_DEPENDS "${module}/*.c")
  if(sources)
    add_executable(test_${module} ${sources})
    set_target_properties(test_${module} PROPERTIES RUNTIME_OUTPUT_DIRECTORY .)
    target_link_libraries(test_${module} PRIVATE test_support)
    add_test(NAME ${module} COMMAND test_${module})
  endif()
endforeach()

add_executable(api_example "${PROJECT_SOURCE_DIR}/runs/api/example.c")
set_target_properties(api_example PROPERTIES RUNTIME_OUTPUT_DIRECTORY .)
target_link_libraries(api_example PRIVATE buygate::buygate)

# A sanitized library cannot be loaded by an ordinary program, so it is not for installing.
if(NOT BUYGATE_SANITIZE AND NOT BUYGATE_FUZZ)
  foreach(name prefix cplusplus help deb clone clang arm64)
    add_test(NAME install_${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/install/${name}.sh"
                                          "${PROJECT_BINARY_DIR}")
    set_tests_properties(install_${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 3600)
  endforeach()
endif()
