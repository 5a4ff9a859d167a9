# What cmake --install and CPack lay out.
include(CMakePackageConfigHelpers)
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/xface")

# An OpenCV outside the system's folders is found again where it was at build time.
set_target_properties(xface PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS xface EXPORT xfaceTargets)
install(DIRECTORY modules/xface/include/ TYPE INCLUDE)
install(EXPORT xfaceTargets NAMESPACE xface:: DESTINATION "${package_dir}")
install(FILES LICENSE NOTICE TYPE DOC)

if(XFACE_BUILD_TOOLS)
  install(TARGETS xfacekit EXPORT xfacekitTargets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  install(DIRECTORY modules/xfacekit/include/ TYPE INCLUDE)
  install(EXPORT xfacekitTargets NAMESPACE xface:: DESTINATION "${package_dir}")

  file(RELATIVE_PATH bin_to_lib "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
  set_target_properties(xface_cli PROPERTIES INSTALL_RPATH "${XFACE_ORIGIN}/${bin_to_lib}")
  set(plugin_dir "${CMAKE_INSTALL_LIBDIR}")
  if(WIN32)
    set(plugin_dir "${CMAKE_INSTALL_BINDIR}") # Beside the DLL
    install(FILES modules/xfacekit/cmake/utf8.manifest modules/xfacekit/cmake/utf8.rc DESTINATION "${package_dir}")
  endif()
  foreach(target xface_cli xface_video xface_window)
    if(TARGET ${target})
      set_target_properties(${target} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
      install(TARGETS ${target} LIBRARY DESTINATION "${plugin_dir}")
    endif()
  endforeach()
endif()

configure_file("${CMAKE_CURRENT_LIST_DIR}/xfaceConfig.cmake.in" xfaceConfig.cmake @ONLY)
write_basic_package_version_file(xfaceConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${PROJECT_BINARY_DIR}/xfaceConfig.cmake" "${PROJECT_BINARY_DIR}/xfaceConfigVersion.cmake"
        DESTINATION "${package_dir}")

file(RELATIVE_PATH lib_to_include "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file("${CMAKE_CURRENT_LIST_DIR}/xface.pc.in" xface.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/xface.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

if(PROJECT_IS_TOP_LEVEL AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The xface contributors")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "The opencv_xface library, its headers and the xface command.")
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "opencv-data")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libopenblas0, libopencv-dev, libutf8proc-dev")
  include(CPack)
endif()
