# What src/photos needs.
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
# Where OpenCV has brought its own codecs, as under conda, those must be the ones linked.
list(APPEND CMAKE_PREFIX_PATH "${OpenCV_INSTALL_PATH}")
set(codec_modules libtiff-4 libjpeg libpng libwebpdemux libwebp libexif)
if(XFACE_WITH_HEIF)
  list(APPEND codec_modules libheif)
  set_source_files_properties(src/photos/formats/heif.cpp PROPERTIES COMPILE_DEFINITIONS XFACE_WITH_HEIF)
endif()
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET ${codec_modules})
string(REPLACE ";" " " codec_modules "${codec_modules}")
set(XFACE_CODECS "${codec_modules}" PARENT_SCOPE) # For xfaceConfig.cmake
find_package(GIF 5.1 REQUIRED)
find_library(XFACE_CSV_LIBRARY csv REQUIRED DOC "libcsv (Debian's libcsv-dev)")
find_path(XFACE_CSV_INCLUDE_DIR csv.h REQUIRED DOC "The folder of libcsv's header")
target_include_directories(xfacekit SYSTEM PRIVATE "${XFACE_CSV_INCLUDE_DIR}")
target_link_libraries(xfacekit PUBLIC opencv_imgproc opencv_imgcodecs
                               PRIVATE PkgConfig::utf8proc PkgConfig::codecs GIF::GIF "${XFACE_CSV_LIBRARY}"
                                       ${ZLIB_LIBRARIES}) # For a static libpng or libtiff
