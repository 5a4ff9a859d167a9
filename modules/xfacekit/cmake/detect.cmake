# What src/detect needs.
target_link_libraries(xfacekit PRIVATE opencv_dnn opencv_imgproc)
xface_add_dispatch(xfacekit "${CMAKE_CURRENT_SOURCE_DIR}/src/detect/cascade_kernel.simd.hpp")
find_path(XFACE_HAAR_CASCADES haarcascade_frontalface_alt2.xml REQUIRED HINTS "${OpenCV_INSTALL_PATH}"
          PATH_SUFFIXES share/opencv${OpenCV_VERSION_MAJOR}/haarcascades
          DOC "The folder of OpenCV's Haar cascades (Debian's opencv-data)" NO_CMAKE_FIND_ROOT_PATH PATHS /usr /usr/local)
set_source_files_properties(src/detect/cascade.cpp
                            PROPERTIES COMPILE_DEFINITIONS XFACE_HAAR_CASCADES="${XFACE_HAAR_CASCADES}")
