find_package(GTest REQUIRED)
include(GoogleTest)
if(NOT WIN32) # There, the macros of windows.h would reach other files
  set(CMAKE_UNITY_BUILD ${XFACE_UNITY_BUILD})
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
endif()
if(NOT MSVC)
  add_compile_options(-O0) # Tests spend their time in the libraries, and optimising them would only slow the build
endif()

# Builds the C++ files of a folder into the test program test_<folder>, linked to the libraries named.
function(xface_add_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  add_executable(test_${folder} ${sources})
  target_include_directories(test_${folder} PRIVATE .)
  target_link_libraries(test_${folder} PRIVATE ${ARGN} GTest::gtest_main)
  gtest_discover_tests(test_${folder} DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 900)
endfunction()

set(geometry $<TARGET_NAME_IF_EXISTS:opencv_geometry>) # OpenCV 5 moved getRotationMatrix2D() there
add_subdirectory(contract)
xface_add_tests(network xface_objects xfacekit)
if(WIN32)
  add_subdirectory(windows)
  return()
endif()

xface_add_tests(subspace xface_objects xfacekit)
xface_add_tests(evaluation xfacekit)
xface_add_tests(faces xfacekit)
add_subdirectory(faults)
add_subdirectory(fixtures)

xface_add_tests(kit xfacekit ${geometry})
target_include_directories(test_kit PRIVATE ../modules/xfacekit/src)
target_link_libraries(test_kit PRIVATE opencv_objdetect $<TARGET_NAME_IF_EXISTS:opencv_xobjdetect>)

find_package(nlohmann_json REQUIRED)
xface_add_tests(command xfacekit ${geometry} nlohmann_json::nlohmann_json)
target_compile_definitions(test_command PRIVATE XFACE_BIN="$<TARGET_FILE_DIR:xface_cli>")
add_dependencies(test_command xface_cli facerec_swap facerec_save_load facerec_filters)

xface_add_tests(video xfacekit ${geometry})
target_compile_definitions(test_video PRIVATE XFACE_BIN="$<TARGET_FILE_DIR:xface_cli>"
                                              XFACE_RTSP_CAMERA="${CMAKE_CURRENT_SOURCE_DIR}/video/rtsp_camera.py")
add_dependencies(test_video xface_cli facerec_video)
foreach(program figures soak)
  add_executable(video_${program} EXCLUDE_FROM_ALL video/programs/${program}.cpp)
  target_include_directories(video_${program} PRIVATE .)
  target_link_libraries(video_${program} PRIVATE xfacekit ${geometry} GTest::gtest_main)
endforeach()
