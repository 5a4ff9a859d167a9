#!/usr/bin/env bash
# Installs whatever is missing of the packages that build xface, and of any more that are named.
# Usage: samples/install_packages.sh [PACKAGE...]
set -euo pipefail

packages=(g++ cmake ninja-build pkg-config libopencv-dev libopencv-contrib-dev opencv-data libopenblas-dev
          zlib1g-dev libutf8proc-dev libfontconfig-dev libcli11-dev nlohmann-json3-dev
          lib{heif,gif,csv,exif,jpeg,png,tiff,webp}-dev lib{avformat,avcodec,avutil,swscale}-dev "$@")

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
  cat >&2 <<END
This is not Debian or Ubuntu, so nothing is installed for you. xface needs GCC 16, CMake 4.4, Ninja,
pkg-config, OpenCV 4.6 or later with the contrib modules and the Haar cascades, OpenBLAS, zlib, utf8proc,
CLI11, nlohmann-json, libcsv, libexif, FFmpeg, and the libraries for JPEG, PNG, TIFF, WebP, GIF and
HEIF.${1:+ This run also needs what Debian calls: $*.}
END
  exit 0
fi

missing=()
for package in "${packages[@]}"; do
  if ! dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed; then
    missing+=("$package")
  fi
done
if ((${#missing[@]} == 0)); then
  exit 0
fi

as_root=(env DEBIAN_FRONTEND=noninteractive)
if ((EUID != 0)); then
  if ! command -v sudo >/dev/null; then
    echo "Packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
    exit 1
  fi
  as_root=(sudo "${as_root[@]}")
fi
echo "Installing ${missing[*]}"
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" apt-get install -qq --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}"
