# bench/run builds and runs these.
add_custom_target(benchmarks)
function(add_benchmark name)
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${ARGN})
  set_target_properties(bench_${name} PROPERTIES OUTPUT_NAME ${name}
                        RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  target_link_libraries(bench_${name} PRIVATE buygate_library)
  add_dependencies(benchmarks bench_${name})
endfunction()

add_benchmark(trial trial.c workbench.c)
add_benchmark(convergence convergence.c workbench.c)
add_benchmark(span span.c workbench.c)
add_benchmark(limit limit.c workbench.c)
# So that the addresses that it prints are those in its file.
target_link_options(bench_limit PRIVATE -no-pie)

add_benchmark(gsl_peer peers/gsl_peer.c)
add_benchmark(gsl_peer_avx2 peers/gsl_peer.c)
# The peer is compiled as its author would compile it, here or on a processor that ends at AVX2.
target_compile_options(bench_gsl_peer PRIVATE -ffp-contract=fast
                       $<$<STREQUAL:${CMAKE_SYSTEM_PROCESSOR},x86_64>:-march=native>)
target_compile_options(bench_gsl_peer_avx2 PRIVATE -ffp-contract=fast
                       $<$<STREQUAL:${CMAKE_SYSTEM_PROCESSOR},x86_64>:-march=haswell>)
