# What src/detect needs.
target_link_libraries(xfacekit PRIVATE $<TARGET_NAME_IF_EXISTS:opencv_dnn> opencv_imgproc)
xface_add_dispatch(xfacekit "${CMAKE_CURRENT_SOURCE_DIR}/src/detect/cascade_kernel.simd.hpp")
find_path(XFACE_HAAR_CASCADES haarcascade_frontalface_alt2.xml REQUIRED HINTS "${OpenCV_INSTALL_PATH}"
          PATH_SUFFIXES share/opencv${OpenCV_VERSION_MAJOR}/haarcascades etc/haarcascades
          DOC "The folder of OpenCV's Haar cascades (Debian's opencv-data)" NO_CMAKE_FIND_ROOT_PATH PATHS /usr /usr/local)
set(cascades "${XFACE_HAAR_CASCADES}")
if(XFACE_SELF_CONTAINED)
  set(cascades haarcascades)
endif()
set_source_files_properties(src/detect/cascade.cpp PROPERTIES COMPILE_DEFINITIONS XFACE_HAAR_CASCADES="${cascades}")

if(XFACE_BUILD_TESTS AND NOT WIN32)
  add_executable(xface_finding perf/finding.cpp)
  target_include_directories(xface_finding PRIVATE src)
  # OpenCV 5 moved the Haar cascades to xobjdetect.
  target_link_libraries(xface_finding PRIVATE xfacekit opencv_objdetect $<TARGET_NAME_IF_EXISTS:opencv_xobjdetect>
                                              opencv_dnn opencv_imgproc opencv_videoio)

  file(GLOB fit_sources CONFIGURE_DEPENDS fit/*.cpp)
  add_executable(xface_fit_finder ${fit_sources})
  target_include_directories(xface_fit_finder PRIVATE src)
  target_link_libraries(xface_fit_finder PRIVATE xfacekit opencv_dnn opencv_imgproc)
  target_compile_options(xface_fit_finder PRIVATE -fno-math-errno) # Lets Adam's square roots be vectorized
  set_target_properties(xface_fit_finder PROPERTIES UNITY_BUILD ${XFACE_UNITY_BUILD})
endif()
