# What stands around the recognizers: photos, detection and evaluation. It uses only xface's public interface.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(xfacekit STATIC ${sources})
add_library(xface::xfacekit ALIAS xfacekit)
xface_compile_by_folder(xfacekit)
target_compile_features(xfacekit PUBLIC cxx_std_17)
target_include_directories(xfacekit PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(xfacekit PUBLIC xface::xface)

find_package(PkgConfig REQUIRED)
include(cmake/photos.cmake)
include(cmake/detect.cmake)
include(cmake/video.cmake)

# Fused multiply-adds would make synthetic faces differ between processors.
set_source_files_properties(src/synthetic.cpp PROPERTIES COMPILE_OPTIONS "-ffp-contract=off;-fno-math-errno;-fno-trapping-math")
