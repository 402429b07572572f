# One libFuzzer program for each reader. tests/fuzz/run builds, seeds and runs them.
foreach(reader scenario number csv history)
  add_executable(fuzz_${reader} ${reader}.c)
  target_link_libraries(fuzz_${reader} PRIVATE buygate_library)
  target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer,address,undefined)
endforeach()
