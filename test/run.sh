#!/usr/bin/env bash
# Installs what is missing, builds xface in build/ or $XFACE_BUILD, and runs the C++ and Python tests.
# The tests on real faces run when XFACE_TEST_DATA names a folder of face sets.
# Usage: test/run.sh [CMAKE_OPTION...]
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${XFACE_BUILD:-$root/build}
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}
if [[ -n ${XFACE_TEST_DATA-} ]]; then
  XFACE_TEST_DATA=$(cd -- "$XFACE_TEST_DATA" && pwd) # The tests run in other folders
fi

xargs -a "$root/test/packages.txt" "$root/samples/install_packages.sh"
if [[ ! -e $build/CMakeCache.txt ]]; then
  export CMAKE_GENERATOR=Ninja
fi
cmake -S "$root" -B "$build" --log-level=WARNING -DXFACE_BUILD_TESTS=ON "$@"
cmake --build "$build" --parallel "$jobs"
(cd "$build" && ctest --parallel "$jobs" --output-on-failure --no-tests=error)
"$root/test/python/run.sh" "$build"
