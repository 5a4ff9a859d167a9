# A user's project. The checks copy it out of the checkout, and build it in each way that xface can be had.
cmake_minimum_required(VERSION 4.4)
project(user CXX)
set(CMAKE_CXX_STANDARD 11)

if(SUBDIRECTORY)
  add_subdirectory("${SUBDIRECTORY}" xface)
elseif(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(xface GIT_REPOSITORY "${REPOSITORY}" GIT_TAG "${COMMIT}")
  FetchContent_MakeAvailable(xface)
else()
  find_package(xface 0.2 REQUIRED)
endif()

add_executable(recognize recognize.cpp)
target_link_libraries(recognize PRIVATE xface::xface)
