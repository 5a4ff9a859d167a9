# What stands around the recognizers: photos, detection and evaluation. It uses only xface's public interface.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(xfacekit STATIC ${sources})
add_library(xface::xfacekit ALIAS xfacekit)
xface_compile_by_folder(xfacekit)
target_compile_features(xfacekit PUBLIC cxx_std_17)
target_include_directories(xfacekit PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(xfacekit PUBLIC xface::xface)

target_link_libraries(xfacekit PRIVATE ${CMAKE_DL_LIBS})
if(WIN32)
  set_source_files_properties(src/platform_win32.cpp PROPERTIES COMPILE_DEFINITIONS XFACE_LIBRARY="$<TARGET_FILE_NAME:xface>")
endif()

# On Windows, makes UTF-8 the code page of a program: that of its arguments, and of the file names that the kit, OpenCV
# and the C library take.
function(xface_use_utf8 program)
  if(MSVC)
    target_sources(${program} PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/cmake/utf8.manifest")
  elseif(WIN32)
    target_sources(${program} PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/cmake/utf8.rc")
  endif()
endfunction()

find_package(PkgConfig REQUIRED)
include(cmake/photos.cmake)
include(cmake/detect.cmake)
include(cmake/video.cmake)

# Fused multiply-adds would make synthetic faces differ between processors.
set(synthetic_options ${XFACE_EXACT_FLOATS})
if(NOT MSVC)
  list(APPEND synthetic_options -fno-math-errno -fno-trapping-math)
endif()
set_source_files_properties(src/synthetic.cpp PROPERTIES COMPILE_OPTIONS "${synthetic_options}")
