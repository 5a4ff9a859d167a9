find_package(benchmark REQUIRED)
add_executable(xface_perf features.cpp kernels.cpp main.cpp recognizers.cpp)
target_include_directories(xface_perf PRIVATE .)
target_compile_options(xface_perf PRIVATE -ffp-contract=off)
target_link_libraries(xface_perf PRIVATE xface_objects xfacekit benchmark::benchmark)
xface_add_dispatch(xface_perf limits.simd.hpp)

add_executable(xface_choices choices.cpp)
target_link_libraries(xface_choices PRIVATE xfacekit)
