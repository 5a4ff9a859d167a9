# What src/video needs. The video libraries are linked only to a plug-in, which stands beside libopencv_xface.
include(GenerateExportHeader)
find_package(Threads REQUIRED)
target_link_libraries(xfacekit PRIVATE ${CMAKE_THREAD_LIBS_INIT})
if(NOT XFACE_WITH_VIDEO)
  return()
endif()

# An FFmpeg that stands beside OpenCV comes first, so that a process holds only one.
list(PREPEND CMAKE_PREFIX_PATH "${OpenCV_INSTALL_PATH}")
pkg_check_modules(ffmpeg REQUIRED IMPORTED_TARGET libavformat>=58.76 libavcodec libavutil libswscale)
list(POP_FRONT CMAKE_PREFIX_PATH)

file(GLOB plugin_sources CONFIGURE_DEPENDS plugin/*.cpp)
if(XFACE_SELF_CONTAINED) # A plug-in would hold a second copy of a static OpenCV
  add_library(xface_video STATIC ${plugin_sources})
  target_link_libraries(xfacekit PRIVATE xface_video)
  target_compile_definitions(xfacekit PRIVATE XFACE_VIDEO_LINKED)
else()
  add_library(xface_video MODULE ${plugin_sources})
  set_target_properties(xface_video PROPERTIES LIBRARY_OUTPUT_DIRECTORY "$<TARGET_FILE_DIR:xface>")
  add_dependencies(xfacekit xface_video)
  target_compile_definitions(xfacekit PRIVATE XFACE_VIDEO_PLUGIN="$<TARGET_FILE_NAME:xface_video>")
endif()
xface_compile_by_folder(xface_video)
generate_export_header(xface_video)
target_include_directories(xface_video PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(xface_video PRIVATE opencv_imgproc opencv_videoio PkgConfig::ffmpeg)
