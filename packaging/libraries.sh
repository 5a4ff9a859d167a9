#!/usr/bin/env bash
# Builds a small OpenCV and the other libraries that xface needs, from Debian's sources, in build-ci/TARGET-libraries.
# A library that is there already is kept, so delete that folder after changing a recipe.
# Usage: packaging/libraries.sh wheel|windows
#
# wheel    Static libraries for Linux, apart from those under the LGPL. Debian's own builds serve where they can; those
#          of libtiff, libheif and FFmpeg cannot, since they link code that is under the GPL.
# windows  For the tests under Wine: OpenCV as DLLs, lightly optimised, and without dnn and libheif.
# shellcheck disable=SC2191 # Braces expand to options
source "$(dirname "$0")/../.ci/common.sh"

target=${1-}
prefix=$work/$target-libraries
sources=$work/debian-sources
mingw=x86_64-w64-mingw32
export CMAKE_POLICY_VERSION_MINIMUM=3.5 # Debian's sources ask for versions that CMake 4 has dropped
cmake_options=(-DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR:PATH=lib
  -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_POSITION_INDEPENDENT_CODE=ON -DBUILD_SHARED_LIBS=OFF)

# Each recipe runs in an empty folder, with its package's source in $source.

with_cmake() {
  cmake -S "$source" -B . "${cmake_options[@]}" "$@"
  cmake --build .
  cmake --install .
}

# For a library of a few C files, whose own build does not know Windows. Usage: with_compiler NAME HEADER FILE...
with_compiler() {
  "$mingw-gcc-posix" -O1 -c "${@:3}"
  "$mingw-ar" rcs "$prefix/lib/lib$1.a" ./*.o
  cp "$2" "$prefix/include"
}

build_libjpeg-turbo() { with_cmake -DENABLE_SHARED=OFF -DWITH_SIMD=OFF -DWITH_TURBOJPEG=OFF; }
build_libpng1.6() { with_cmake -DPNG_SHARED=OFF -DPNG_EXECUTABLES=OFF -DPNG_TESTS=OFF; }
build_openjpeg2() { with_cmake -DBUILD_CODEC=OFF -DBUILD_SHARED_LIBS=ON; }
build_utf8proc() { with_cmake -DBUILD_SHARED_LIBS=ON; }
build_googletest() { with_cmake -DBUILD_GMOCK=OFF; }
build_cli11() { with_cmake -DCLI11_BUILD_{TESTS,EXAMPLES,DOCS}=OFF; }
build_nlohmann-json3() { with_cmake -DJSON_BuildTests=OFF; }
build_libcsv() { with_compiler csv "$source/csv.h" "$source/libcsv.c"; }
build_giflib() { with_compiler gif "$source/gif_lib.h" "$source"/{dgif_lib,gif_err,gifalloc,openbsd-reallocarray}.c; }

build_libwebp() {
  with_cmake -DBUILD_SHARED_LIBS=ON -DWEBP_ENABLE_SIMD=OFF \
    -DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,GIF2WEBP,IMG2WEBP,VWEBP,WEBPINFO,LIBWEBPMUX,WEBPMUX,EXTRAS}=OFF
}

build_libexif() {
  cp -r "$source"/. .
  autoreconf --install
  ./configure --host="$mingw" --prefix="$prefix" --disable-{shared,nls,docs} CC="$mingw-gcc-posix" CFLAGS=-O1
  make -j "$CMAKE_BUILD_PARALLEL_LEVEL" -C libexif install
  make install-pkgconfigDATA
}

build_tiff() {
  with_cmake -D{jbig,lerc,libdeflate,lzma,webp,zstd,cxx}=OFF -Dtiff-{tools,tests,contrib,docs}=OFF
}

# Its build stops at any warning, and GCC 16 has new ones.
build_libheif() {
  with_cmake -DBUILD_SHARED_LIBS=ON -DCMAKE_CXX_FLAGS_RELEASE="-O2 -DNDEBUG -w" -DENABLE_PLUGIN_LOADING=OFF \
    -DCMAKE_SHARED_LINKER_FLAGS="-static-libstdc++ -Wl,--exclude-libs,ALL" \
    -DWITH_{LIBDE265,DAV1D}=ON -DWITH_{X265,AOM_ENCODER,AOM_DECODER,AOM,RAV1E,SvtEnc,EXAMPLES,GDK_PIXBUF}=OFF
}

# Debian's static library cannot go into a shared one, and its shared one would mix with that of another cv2.
build_protobuf() {
  cmake -S "$source" -B . "${cmake_options[@]}" -DCMAKE_CXX_FLAGS_RELEASE="-O1 -DNDEBUG -ffunction-sections" \
    -Dprotobuf_{BUILD_TESTS,BUILD_PROTOC_BINARIES,WITH_ZLIB}=OFF
  cmake --build . --target libprotobuf
  cp libprotobuf.a "$prefix/lib"
}

build_ffmpeg() {
  local options=(--enable-{decoder,encoder}={mjpeg,mpeg4} --enable-parser={mjpeg,mpeg4video}
    --enable-{demuxer,muxer}={avi,matroska,mov} --enable-muxer=mp4 --enable-protocol={file,pipe})
  if [[ $target == windows ]]; then
    options+=(--target-os=mingw32 --arch=x86_64 --cross-prefix="$mingw-" --cc="$mingw-gcc-posix" --disable-asm --optflags=-O1)
  else
    options+=(--enable-{decoder,parser}={h264,hevc,vp8,vp9,av1} --disable-decoder=av1 --enable-libdav1d --optflags=-O2
      --enable-decoder={ffv1,libdav1d,mpeg2video,rawvideo} --enable-parser=mpegvideo --enable-muxer=mpegts
      --enable-demuxer={flv,h264,hevc,hls,image_jpeg_pipe,mjpeg,mpegps,mpegts,mpegvideo,mpjpeg,rtsp,yuv4mpegpipe}
      --enable-protocol={http,rtmp,rtp,tcp,udp} --enable-bsf=extract_extradata)
  fi
  "$source/configure" --prefix="$prefix" --enable-shared \
    --disable-{static,autodetect,everything,programs,doc,debug,avdevice,avfilter,swresample} "${options[@]}"
  make -j "$CMAKE_BUILD_PARALLEL_LEVEL" install
}

build_opencv() {
  # Of the module face, only the recognizers. Its landmarks need five more modules, and its build downloads a model.
  mkdir -p extra/face/{src,include/opencv2/face}
  local face=$source/contrib/modules/face
  cp "$face"/src/{precomp.hpp,face_utils.hpp,face{rec,_basic}.cpp,{eigen,fisher,lbph}_faces.cpp,predict_collector.cpp} extra/face/src
  cp "$face"/include/opencv2/face/{facerec,predict_collector}.hpp extra/face/include/opencv2/face
  grep -vE '#include ".*(facemark|face_alignment|mace)' "$face/include/opencv2/face.hpp" >extra/face/include/opencv2/face.hpp
  echo 'ocv_define_module(face opencv_core opencv_imgproc)' >extra/face/CMakeLists.txt
  # A static OpenCV would name a target that its users do not have.
  # shellcheck disable=SC2016
  sed -i 's/LIBRARIES "protobuf::libprotobuf"/LIBRARIES "${Protobuf_LIBRARY}"/' "$source/cmake/OpenCVFindProtobuf.cmake"

  local modules=core,imgproc,imgcodecs,ml,face,videoio
  local options=(-DOPENCV_EXTRA_MODULES_PATH="$PWD/extra" -DOPENCV_DOWNLOAD_TRIES_LIST= -DCV_TRACE=OFF
    -DOPENCV_CONFIG_INSTALL_PATH=lib/cmake/opencv4 -DOPENCV_{BIN_INSTALL_PATH=bin,LIB_INSTALL_PATH=lib}
    -DOPENCV_LIB_ARCHIVE_INSTALL_PATH=lib -DOPENCV_OTHER_INSTALL_PATH=share/opencv4
    -D{VIDEOIO,HIGHGUI,PARALLEL}_ENABLE_PLUGINS=OFF -DENABLE_PRECOMPILED_HEADERS=OFF
    -DBUILD_{TESTS,PERF_TESTS,opencv_apps,JAVA,ZLIB,JPEG,PNG,TIFF,WEBP,OPENJPEG,PROTOBUF}=OFF
    -DWITH_{1394,ADE,DIRECTX,FFMPEG,GSTREAMER,GTK,IPP,ITT,JASPER,LAPACK,MSMF,OPENCL,OPENEXR,QUIRC,VA,VA_INTEL,VTK,WEBP}=OFF)
  if [[ $target == windows ]]; then
    # Without HAVE_PTHREAD, nothing would run in parallel.
    with_cmake "${options[@]}" -DBUILD_LIST="$modules,highgui" -DBUILD_SHARED_LIBS=ON -DCPU_DISPATCH= \
      -DWITH_{PROTOBUF,EIGEN}=OFF -DHAVE_PTHREAD=1
    return
  fi

  # Debian's static imgproc, ml and dnn link no other library than protobuf, and are three quarters of the work.
  local version module objects
  version=$(dpkg-parsechangelog -l "$source/debian/changelog" -S Version)
  [[ $(dpkg-query --show --showformat='${source:Version}' libopencv-dnn-dev) == "$version" ]] ||
    fail "Upgrade libopencv-dev to $version, which is the version of the source."
  cmake -S "$source" -B . "${cmake_options[@]}" "${options[@]}" -DBUILD_LIST="$modules,dnn" -DCPU_DISPATCH=AVX2 \
    -DCMAKE_CXX_FLAGS_RELEASE="-O2 -DNDEBUG" -DProtobuf_LIBRARY="$prefix/lib/libprotobuf.a"
  for module in core imgcodecs videoio face; do # Their own targets would build imgproc first
    mapfile -t objects < <(ninja -t targets all | grep -oE "^[^:]*/opencv_$module\.dir/[^:]*\.o")
    cmake --build . --target "${objects[@]}"
    ar rcs "lib/libopencv_$module.a" "${objects[@]}"
  done
  cp "$(pkg-config --variable=libdir opencv4)"/libopencv_{imgproc,ml,dnn}.a lib
  c++ -O2 -fPIC -I . -I "$source/modules/core/include" -c "$root/packaging/no_opencl.cpp"
  ar rs lib/libopencv_core.a no_opencl.o
  cmake --install .
  # Eigen has only headers, and OpenCV's users are not given its target.
  sed -i 's/;[^;]*Eigen3::Eigen>//' "$prefix/lib/cmake/opencv4/OpenCVModules.cmake"
}

# Unpacks the source of a Debian package in $source, unless it is there.
fetch() {
  source=$sources/$1
  [[ ! -d $source ]] || return 0
  local apt=(private_apt "$sources/apt" "deb-src $(debian_archive) main")
  "${apt[@]}" update
  "${apt[@]}" source --download-only --only-source "$1"
  rm -rf "$source.part"
  dpkg-source --no-check --no-copy --extract "$1"_*.dsc "$source.part"
  mv "$source.part" "$source"
}

need dpkg-dev make
case $target in
  wheel)
    need nasm lib{protobuf,de265,dav1d,openjp2-7,eigen3}-dev
    libraries=(tiff protobuf opencv libheif ffmpeg)
    ;;
  windows)
    need g++-mingw-w64-x86-64-posix libz-mingw-w64-dev autoconf automake autopoint libtool
    libraries=(libjpeg-turbo libpng1.6 tiff openjpeg2 libwebp giflib libcsv libexif utf8proc cli11 nlohmann-json3
      googletest opencv ffmpeg)
    cmake_options+=(--toolchain "$root/packaging/mingw.cmake" -DCMAKE_FIND_ROOT_PATH="$prefix"
      -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O1 -DNDEBUG")
    export PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig:/usr/$mingw/lib/pkgconfig
    ;;
  *) fail "Usage: $0 wheel|windows" ;;
esac

mkdir -p "$prefix"/{include,lib,complete}
for library in "${libraries[@]}"; do
  [[ ! -e $prefix/complete/$library ]] || continue
  echo "Building $library for the target $target"
  folder=$work/$target-$library
  mkdir -p "$folder"
  cd "$folder"
  trap 'tail -n 40 "$folder.log" >&2' EXIT
  (
    fetch "$library"
    "build_$library"
  ) &>"$folder.log"
  trap - EXIT
  cd "$root"
  rm -rf "$folder"
  touch "$prefix/complete/$library"
done
