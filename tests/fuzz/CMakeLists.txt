# One libFuzzer program for each reader. tests/fuzz/run builds, seeds and runs them.
foreach(reader scenario number csv history actuals)
  add_executable(fuzz_${reader} ${reader}.c)
  target_link_libraries(fuzz_${reader} PRIVATE buygate_library)
  target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer,address,undefined)
endforeach()

# clang takes minutes to instrument each copy of the model, so tests/fuzz/run uses only the portable.
foreach(copy avx2 itemized_avx2 avx512)
  if(TARGET kernels_${copy})
    target_compile_options(kernels_${copy} PRIVATE -fno-sanitize=all)
  endif()
endforeach()
