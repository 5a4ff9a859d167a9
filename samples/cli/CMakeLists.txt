# The xface command: each verb has a file of its own, with its options.
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(xface_cli ${sources})
xface_compile_by_folder(xface_cli)
set_target_properties(xface_cli PROPERTIES OUTPUT_NAME xface)
target_compile_definitions(xface_cli PRIVATE XFACE_VERSION="${PROJECT_VERSION}")
target_compile_options(xface_cli PRIVATE -O0) # The work is in the libraries, and optimizing CLI11 only slows the build
target_link_libraries(xface_cli PRIVATE xfacekit CLI11::CLI11 nlohmann_json::nlohmann_json)

# The command loads this from its own library path, so it is installed beside libopencv_xface.
add_library(xface_video MODULE video/video.cpp)
target_link_libraries(xface_video PRIVATE opencv_videoio opencv_highgui)
add_dependencies(xface_cli xface_video)
target_compile_definitions(xface_cli PRIVATE
  XFACE_VIDEO_PLUGIN="${CMAKE_SHARED_MODULE_PREFIX}xface_video${CMAKE_SHARED_MODULE_SUFFIX}")
target_link_libraries(xface_cli PRIVATE ${CMAKE_DL_LIBS})

find_package(Fontconfig)
if(Fontconfig_FOUND AND TARGET opencv_freetype)
  set_source_files_properties(lettering.cpp PROPERTIES COMPILE_DEFINITIONS XFACE_HAVE_FONTS)
  target_link_libraries(xface_cli PRIVATE opencv_freetype Fontconfig::Fontconfig)
endif()
