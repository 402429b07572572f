# bench/run builds and runs these.
add_library(bench_support STATIC reference.c peer.c)
target_link_libraries(bench_support PUBLIC buygate_library)
target_compile_definitions(bench_support PRIVATE
                           REFERENCE_FILE="${PROJECT_SOURCE_DIR}/tests/data/reference.yaml")
# The peer is compiled as its author would compile it.
set_source_files_properties(peer.c PROPERTIES COMPILE_OPTIONS -ffp-contract=fast)

add_custom_target(benchmarks)
foreach(program speed convergence memory)
  add_executable(bench_${program} ${program}.c)
  set_target_properties(bench_${program} PROPERTIES OUTPUT_NAME ${program}
                        RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  target_link_libraries(bench_${program} PRIVATE bench_support)
  add_dependencies(benchmarks bench_${program})
endforeach()
