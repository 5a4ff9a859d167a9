# Builds the programs that extract.py wrote beside this file against an installed xface. Each is a test.
cmake_minimum_required(VERSION 4.4)
project(snippets CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
find_package(xface REQUIRED COMPONENTS xfacekit)
enable_testing()

file(GLOB sources *.cpp)
foreach(source IN LISTS sources)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(${name} "${source}")
  target_link_libraries(${name} PRIVATE xface::xfacekit)
  add_test(NAME ${name} COMMAND ${name})
endforeach()
