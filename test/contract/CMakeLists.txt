# One CTest entry, because starting a process for each of these hundreds of tests takes longer than they do.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(test_contract ${sources})
target_compile_definitions(test_contract PRIVATE XFACE_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/../fixtures")
target_link_libraries(test_contract PRIVATE xface_objects xfacekit GTest::gtest_main)
add_test(NAME contract COMMAND test_contract --gtest_brief=1)
