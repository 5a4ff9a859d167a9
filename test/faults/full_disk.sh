#!/bin/sh
# Saves models onto a real disk that fills up: a 256 kB tmpfs that only this script's processes see.
# Usage: test/faults/full_disk.sh [BUILD], where BUILD was configured with -DXFACE_BUILD_TESTS=ON.
set -eu
build=$(realpath "${1:-build}")
cmake --build "$build" --target full_disk

disk=$(mktemp -d)
trap 'rmdir "$disk"' EXIT
# shellcheck disable=SC2016
unshare --map-root-user --mount \
  sh -c 'mount -t tmpfs -o size=256k tmpfs "$1" && cd "$1" && "$2"' sh "$disk" "$build/bin/full_disk"
