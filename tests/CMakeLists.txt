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
