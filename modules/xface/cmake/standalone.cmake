# The targets of the module when it is built against an installed OpenCV.
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH module_dir)
file(GLOB_RECURSE module_sources CONFIGURE_DEPENDS "${module_dir}/src/*.cpp")
find_package(ZLIB REQUIRED)
set(private_libraries opencv_imgproc opencv_ml $<TARGET_NAME_IF_EXISTS:opencv_dnn> ZLIB::ZLIB)
if(WIN32)
  list(APPEND private_libraries advapi32)
endif()

# Tests and the Python extension link these objects, to reach what the shared library hides.
add_library(xface_objects OBJECT ${module_sources})
set_target_properties(xface_objects PROPERTIES CXX_STANDARD 17) # OpenCV's own, in whose tree these sources also build
target_compile_definitions(xface_objects PRIVATE CVAPI_EXPORTS)
target_compile_options(xface_objects PRIVATE ${XFACE_EXACT_FLOATS})
target_include_directories(xface_objects PUBLIC "${module_dir}/include" "${module_dir}/src")
target_link_libraries(xface_objects PUBLIC opencv_core opencv_face ${private_libraries})
xface_compile_by_folder(xface_objects)
include("${CMAKE_CURRENT_LIST_DIR}/dispatch.cmake")
xface_add_dispatch(xface_objects kernels/kernels.simd.hpp)

if(XFACE_SELF_CONTAINED)
  add_library(xface STATIC $<TARGET_OBJECTS:xface_objects>)
else()
  add_library(xface SHARED $<TARGET_OBJECTS:xface_objects>)
endif()
add_library(xface::xface ALIAS xface)
set_target_properties(xface PROPERTIES OUTPUT_NAME opencv_xface VERSION ${PROJECT_VERSION}
                                       SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_include_directories(xface PUBLIC $<BUILD_INTERFACE:${module_dir}/include>
                                        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(xface PUBLIC opencv_core opencv_face PRIVATE ${private_libraries})
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  # Apple's linker has neither option, and on Windows only what CV_EXPORTS marks is exported.
  # Hidden visibility alone leaves the instances of std:: templates exported.
  target_link_options(xface PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map")
  set_target_properties(xface PROPERTIES LINK_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/exports.map")
  # A program that links the objects and xfacekit would otherwise load a second copy of them.
  target_link_options(xface_objects INTERFACE LINKER:--as-needed)
endif()
