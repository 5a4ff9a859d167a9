#!/bin/sh
# Builds the Python package and tests it. The interpreter needs NumPy, cv2, Pillow, pandas, scikit-learn
# and pytest, and heif-enc and ffmpeg must be on the PATH.
# Usage: [PYTHON=...] [XFACE_PYTHON_TESTS=FOLDER] test/python/run.sh [BUILD [PYTEST_ARGUMENT...]]
set -eu
root=$(realpath "$(dirname "$0")/../..")
build=$(realpath -m "${1:-$root/build}")
[ $# -eq 0 ] || shift
python=$(command -v "${PYTHON:-/usr/bin/python3}")

cmake -S "$root" -B "$build" -DXFACE_BUILD_PYTHON=ON -DPython_EXECUTABLE="$python"
cmake --build "$build" --target xface_python --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
PYTHONPATH="$build/python" "$python" -m pytest "${XFACE_PYTHON_TESTS:-$root/test/python}" -q -rs "$@"
