# Builds the programs that extract.py wrote beside this file against an installed xface. Each is a test.
cmake_minimum_required(VERSION 3.18)
project(snippets CXX)
find_package(xface REQUIRED COMPONENTS xfacekit)
enable_testing()

file(GLOB sources *.cpp)
foreach(source IN LISTS sources)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(${name} "${source}")
  target_link_libraries(${name} PRIVATE xface::xfacekit)
  add_test(NAME ${name} COMMAND ${name})
endforeach()
