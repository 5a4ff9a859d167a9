# What src/photos needs.
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
target_link_libraries(xfacekit PUBLIC opencv_imgproc opencv_imgcodecs PRIVATE PkgConfig::utf8proc)
