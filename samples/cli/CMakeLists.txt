# The xface command: main.cpp declares the options, and each verb has a file of its own.
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(xface_cli ${sources})
set_target_properties(xface_cli PROPERTIES OUTPUT_NAME xface)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS XFACE_VERSION="${PROJECT_VERSION}"
                                                COMPILE_OPTIONS -O0) # Optimizing CLI11 only slows the build
target_link_libraries(xface_cli PRIVATE xfacekit CLI11::CLI11 nlohmann_json::nlohmann_json)
