# What the tests that need fork() or a POSIX shell check elsewhere, and what is peculiar to Windows.
add_executable(windows_writer writer.cpp)
target_link_libraries(windows_writer PRIVATE xface)

add_executable(test_windows command_test.cpp files_test.cpp)
target_include_directories(test_windows PRIVATE ..)
target_link_libraries(test_windows PRIVATE xfacekit ${geometry} advapi32 GTest::gtest_main)
add_dependencies(test_windows windows_writer xface_cli)
add_test(NAME windows COMMAND test_windows --gtest_brief=1)

# The kit's tests of photo files and lists, in a program with the code page that the kit asks for.
add_executable(test_kit ../kit/photo_file_test.cpp ../kit/pipeline_test.cpp ../kit/reading_test.cpp ../video/attendance_test.cpp)
xface_use_utf8(test_kit)
target_include_directories(test_kit PRIVATE .. "${PROJECT_SOURCE_DIR}/modules/xfacekit/src")
target_link_libraries(test_kit PRIVATE xfacekit ${geometry} GTest::gtest_main)
add_test(NAME kit COMMAND test_kit --gtest_brief=1)
