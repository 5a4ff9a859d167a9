# The Python package. It is assembled in python/xface of the build folder, from where it can be imported.
find_package(Python 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
pybind11_add_module(xface_python NO_EXTRAS ${sources})
target_link_libraries(xface_python PRIVATE xfacekit)
target_compile_definitions(xface_python PRIVATE XFACE_VERSION="${PROJECT_VERSION}")
set_target_properties(xface_python PROPERTIES
  OUTPUT_NAME _xface
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/python/xface"
  UNITY_BUILD ON) # pybind11's headers are most of the time that each file takes to compile

file(GLOB package_files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" xface/*.py xface/*.pyi xface/py.typed)
foreach(file IN LISTS package_files)
  configure_file(${file} "${PROJECT_BINARY_DIR}/python/${file}" COPYONLY)
endforeach()

if(SKBUILD AND XFACE_SELF_CONTAINED)
  # OpenCV is inside the extension, and hidden, so that it cannot mix with that of cv2.
  target_link_options(xface_python PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
  set(cascades frontalface_alt2 profileface righteye_2splits)
  list(TRANSFORM cascades REPLACE ".+" "${XFACE_HAAR_CASCADES}/haarcascade_\\0.xml")
  install(TARGETS xface_python xface_cli DESTINATION xface COMPONENT python)
  install(FILES ${cascades} DESTINATION xface/haarcascades COMPONENT python)
  install(FILES xface_command.py DESTINATION . COMPONENT python)
elseif(SKBUILD)
  # This wheel carries the xface library beside the extension, and uses the OpenCV that it was built with.
  set(targets xface xface_python)
  if(XFACE_WITH_VIDEO)
    list(APPEND targets xface_video)
  endif()
  set_target_properties(${targets} PROPERTIES INSTALL_RPATH "${XFACE_ORIGIN}" INSTALL_RPATH_USE_LINK_PATH ON)
  set_target_properties(xface PROPERTIES OUTPUT_NAME xface_for_python)
  set_property(TARGET xface PROPERTY VERSION)
  set_property(TARGET xface PROPERTY SOVERSION)
  install(TARGETS ${targets} LIBRARY DESTINATION xface COMPONENT python RUNTIME DESTINATION xface COMPONENT python)
endif()
