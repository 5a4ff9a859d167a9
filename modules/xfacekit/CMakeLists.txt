# What stands around the recognizers: photos, detection and evaluation. It uses only xface's public interface.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(xfacekit STATIC ${sources})
add_library(xface::xfacekit ALIAS xfacekit)
xface_compile_by_folder(xfacekit)
target_compile_features(xfacekit PUBLIC cxx_std_17)
target_include_directories(xfacekit PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(xfacekit PUBLIC xface::xface)

find_package(PkgConfig REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
target_link_libraries(xfacekit PUBLIC opencv_imgproc opencv_imgcodecs PRIVATE PkgConfig::utf8proc)

# Fused multiply-adds would make synthetic faces differ between processors.
set_source_files_properties(src/synthetic.cpp PROPERTIES COMPILE_OPTIONS "-ffp-contract=off;-fno-math-errno;-fno-trapping-math")

# OpenCV 5 moved the Haar cascades to xobjdetect.
target_link_libraries(xfacekit PRIVATE opencv_objdetect $<TARGET_NAME_IF_EXISTS:opencv_xobjdetect>)
find_path(XFACE_HAAR_CASCADES haarcascade_frontalface_alt2.xml REQUIRED HINTS "${OpenCV_INSTALL_PATH}"
          PATH_SUFFIXES share/opencv${OpenCV_VERSION_MAJOR}/haarcascades
          DOC "The folder of OpenCV's Haar cascades (Debian's opencv-data)" NO_CMAKE_FIND_ROOT_PATH PATHS /usr /usr/local)
set_source_files_properties(src/detect/haar_detector.cpp
                            PROPERTIES COMPILE_DEFINITIONS XFACE_HAAR_CASCADES="${XFACE_HAAR_CASCADES}")
