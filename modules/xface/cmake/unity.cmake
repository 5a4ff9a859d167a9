# Compiles the target's sources as one file for each folder, since most of a small file's time goes to OpenCV's
# headers. Names that are local to a file must therefore differ within a folder.
function(xface_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${XFACE_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    get_filename_component(folder "${source}" DIRECTORY)
    get_filename_component(folder "${folder}" NAME)
    if(WIN32 AND source MATCHES "_win32\\.cpp$") # The macros of windows.h must reach no other file
      set_source_files_properties("${source}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    else()
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${folder}")
    endif()
  endforeach()
endfunction()
