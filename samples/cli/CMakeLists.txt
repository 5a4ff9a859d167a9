# The xface command: each verb has a file of its own, with its options.
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(xface_cli ${sources})
xface_compile_by_folder(xface_cli)
set_target_properties(xface_cli PROPERTIES OUTPUT_NAME xface)
target_compile_definitions(xface_cli PRIVATE XFACE_VERSION="${PROJECT_VERSION}")
xface_use_utf8(xface_cli)
if(MSVC)
  target_link_options(xface_cli PRIVATE setargv.obj) # Expands wildcards, which the shells of Windows do not
else()
  # The work is in the libraries, and optimizing CLI11 only slows the build.
  target_compile_options(xface_cli PRIVATE -O0)
endif()
target_link_libraries(xface_cli PRIVATE xfacekit CLI11::CLI11 nlohmann_json::nlohmann_json)

if(TARGET opencv_highgui AND WIN32)
  target_link_libraries(xface_cli PRIVATE opencv_highgui)
elseif(TARGET opencv_highgui)
  # The command starts this from its own folder.
  add_executable(xface_window window/main.cpp)
  set_target_properties(xface_window PROPERTIES OUTPUT_NAME xface-window)
  target_link_libraries(xface_window PRIVATE opencv_highgui)
  add_dependencies(xface_cli xface_window)
endif()

find_package(Fontconfig)
if(Fontconfig_FOUND AND TARGET opencv_freetype)
  set_source_files_properties(lettering.cpp PROPERTIES COMPILE_DEFINITIONS XFACE_HAVE_FONTS)
  target_link_libraries(xface_cli PRIVATE opencv_freetype Fontconfig::Fontconfig)
endif()
