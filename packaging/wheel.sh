#!/usr/bin/env bash
# Makes a wheel for Linux that holds all it needs, and the xface command. Needs Debian and micromamba.
# Usage: packaging/wheel.sh [FOLDER [PYTHON_VERSION]], which are dist and 3.11 by default
output=$(realpath -m "${1:-dist}")
source "$(dirname "$0")/../.ci/common.sh"
version=${2:-3.11}

packaging/libraries.sh wheel
need patchelf
conda_prefix "wheel-tools-$version" "python=$version" pip wheel scikit-build-core pybind11 auditwheel
python=$work/wheel-tools-$version/bin/python
libraries=$work/wheel-libraries
enter_scratch_folder

# The C++ library goes inside, since the user's is likely to be older than the compiler's.
LDFLAGS="-static-libstdc++ -Wl,--gc-sections,--as-needed" PKG_CONFIG_PATH=$libraries/lib/pkgconfig \
  "$python" -m pip wheel --no-index --no-build-isolation --no-deps --wheel-dir built "$root" \
  -C build-dir="$work/wheel-$version" -C build.targets='xface_python;xface_cli' \
  -C cmake.args="-DOpenCV_ROOT=$libraries;-DXFACE_SELF_CONTAINED=ON;-DXFACE_BUILD_TOOLS=ON"

# This copies in the shared libraries, under names that those of another cv2 cannot have.
LD_LIBRARY_PATH=$libraries/lib "$python" -m auditwheel repair --wheel-dir repaired built/*.whl
"$python" -m wheel unpack --dest unpacked repaired/*.whl

metadata=$(echo unpacked/*/*.dist-info)
# pyproject.toml cannot declare this, since an ordinary installation has no command.
printf '[console_scripts]\nxface = xface_command:main\n' >"$metadata/entry_points.txt"

licences=$metadata/licenses/third-party
mkdir -p "$licences"
cp /usr/share/common-licenses/{Apache-2.0,GPL-3,LGPL-2,LGPL-2.1,LGPL-3,MPL-2.0} "$licences"
cp "$root/packaging/third_party.txt" "$licences/README.txt"
for package in opencv protobuf tiff libheif ffmpeg; do
  cp "$work/debian-sources/$package/debian/copyright" "$licences/$package.txt"
  echo "$package $(dpkg-parsechangelog -l "$work/debian-sources/$package/debian/changelog" -S Version)"
done >>"$licences/README.txt"
for package in lib{cli11,csv,dav1d,de265,eigen3,exif,gif,jpeg62-turbo,openjp2-7,png,utf8proc,webp}-dev nlohmann-json3-dev; do
  cp "/usr/share/doc/$package/copyright" "$licences/${package%-dev}.txt"
  dpkg-query --show --showformat='${source:Package} ${source:Version}\n' "$package"
done >>"$licences/README.txt"
cp "$work/wheel-tools-$version/lib/python$version"/site-packages/pybind11-*.dist-info/licenses/LICENSE "$licences/pybind11.txt"

for library in unpacked/*/xface.libs/*; do
  name=$(basename "$library")
  grep -qw "${name%%-*}" "$root/packaging/third_party.txt" || fail "Check the licence of $name, and add it to third_party.txt."
done

mkdir -p "$output"
"$python" -m wheel pack --dest-dir "$output" unpacked/*
