# Programs that the scripts in this folder build and run.
add_executable(full_disk EXCLUDE_FROM_ALL full_disk.cpp)
target_link_libraries(full_disk PRIVATE contract_support GTest::gtest_main)

if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  add_executable(fuzz_model EXCLUDE_FROM_ALL fuzz_model.cpp)
  target_link_libraries(fuzz_model PRIVATE contract_support)
  target_link_options(fuzz_model PRIVATE -fsanitize=fuzzer)

  add_executable(fuzz_list EXCLUDE_FROM_ALL fuzz_list.cpp)
  target_link_libraries(fuzz_list PRIVATE xfacekit)
  target_link_options(fuzz_list PRIVATE -fsanitize=fuzzer)
endif()
