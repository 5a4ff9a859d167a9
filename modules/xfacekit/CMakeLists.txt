# What stands around the recognizers: photos, detection and evaluation. It uses only xface's public interface.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(xfacekit STATIC ${sources})
target_include_directories(xfacekit PUBLIC include)
target_link_libraries(xfacekit PUBLIC xface::xface)

find_package(PkgConfig REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
target_link_libraries(xfacekit PUBLIC opencv_imgproc opencv_imgcodecs PRIVATE PkgConfig::utf8proc)

# Fused multiply-adds would make synthetic faces differ between processors.
set_source_files_properties(src/synthetic.cpp PROPERTIES COMPILE_OPTIONS "-ffp-contract=off;-fno-math-errno;-fno-trapping-math")
