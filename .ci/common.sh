# shellcheck shell=bash disable=SC2034
# What the steps share. Each step is a script in .ci/steps that starts by sourcing this file.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=${XFACE_CI_WORK:-$root/build-ci}
mkdir -p "$work"
cd "$root"

export XFACE_TEST_DATA=${XFACE_TEST_DATA:-$root/../shared/faces}
export XFACE_TEST_YUNET=${XFACE_TEST_YUNET:-$XFACE_TEST_DATA/../models/face_detection_yunet_2023mar.onnx}
export XFACE_TEST_NETWORK=${XFACE_TEST_NETWORK:-$XFACE_TEST_DATA/../models/mobilefacenet.onnx}
export CMAKE_GENERATOR=Ninja
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
export CTEST_PARALLEL_LEVEL=$CMAKE_BUILD_PARALLEL_LEVEL

need() {
  "$root/samples/install_packages.sh" "$@"
}

fail() {
  echo "$*" >&2
  exit 1
}

# The repository and release that Debian's OpenCV comes from on this system, as "URI SUITE".
debian_archive() {
  [[ -n $(apt-cache madison libopencv-dev) ]] || apt-get update -qq >&2
  apt-cache madison libopencv-dev | awk '{ sub("/.*", "", $6); archive = $5 " " $6 } END { print archive }'
}

# Runs apt-get with its lists and downloads in FOLDER, and with one line as its only source.
# Usage: private_apt FOLDER SOURCE_LINE ARGUMENT...
private_apt() {
  mkdir -p "$1/lists/partial" "$1/archives/partial"
  echo "$2" >"$1/sources.list"
  touch "$1/status"
  apt-get -qq -o "Dir::Etc::SourceList=$1/sources.list" -o Dir::Etc::SourceParts=- -o "Dir::State::Lists=$1/lists" \
    -o "Dir::State::Status=$1/status" -o "Dir::Cache=$1" -o "APT::Sandbox::User=$(id -un)" "${@:3}"
}

# Runs the steps named until one fails, and lists their times.
run_steps() {
  local step start times=()
  for step in "$@"; do
    [[ -f .ci/steps/$step ]] || fail "There is no step $step. The steps are: $(cd .ci/steps && echo *)"
  done
  for step in "$@"; do
    printf '\n== %s\n' "$step"
    start=$SECONDS
    bash ".ci/steps/$step" || fail "The step $step failed."
    times+=("$step" $((SECONDS - start)))
  done
  printf '\nAll steps passed at %s\n' "$(git describe --always --dirty)"
  printf '%-14s %4d s\n' "${times[@]}" total "$SECONDS"
}

# Configures a build of all the C++ and its tests in $work/NAME. Usage: configure NAME [CMAKE_OPTION...]
configure() {
  xargs -a "$root/test/packages.txt" "$root/samples/install_packages.sh"
  cmake -S "$root" -B "$work/$1" --log-level=WARNING -DXFACE_BUILD_TESTS=ON -DXFACE_WARNINGS_AS_ERRORS=ON "${@:2}"
}

refuse_skipped_tests() {
  if grep -F '[  SKIPPED ]' "$1/Testing/Temporary/LastTest.log"; then
    fail "Tests were skipped."
  fi
}

# Builds $work/NAME and runs its tests. Usage: build_and_test NAME [CTEST_OPTION...]
build_and_test() {
  cmake --build "$work/$1" -- -k 0
  ctest --test-dir "$work/$1" --output-on-failure --no-tests=error "${@:2}"
  refuse_skipped_tests "$work/$1"
}

# Installs packages of conda-forge in $work/NAME, unless they are there. Usage: conda_prefix NAME PACKAGE...
conda_prefix() {
  [[ ! -e $work/$1/.complete ]] || return 0
  command -v micromamba >/dev/null || fail "This step needs micromamba on the PATH."
  rm -rf "${work:?}/$1"
  micromamba create --yes --quiet --prefix "$work/$1" --channel conda-forge "${@:2}"
  touch "$work/$1/.complete"
}

# Configures $work/NAME against an OpenCV of conda-forge. Usage: configure_on_conda NAME PACKAGE [CMAKE_OPTION...]
configure_on_conda() {
  local prefix=$work/$1-prefix
  # Debian's libheif would load an older libdav1d than the FFmpeg beside that OpenCV needs.
  conda_prefix "$1-prefix" "$2" libheif
  # That OpenCV needs the newer C++ library that stands beside it.
  LDFLAGS="-L$prefix/lib -Wl,-rpath,$prefix/lib" configure "$1" -DOpenCV_ROOT="$prefix" "${@:3}"
}

# Moves into a new folder outside the checkout, which is removed when the step ends.
enter_scratch_folder() {
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  cd "$scratch"
}

# Copies test/install to NAME, builds it and runs it. Usage: try_user_project NAME CMAKE_OPTION...
try_user_project() {
  cp -r "$root/test/install" "$1"
  cmake -S "$1" -B "$1/build" --log-level=WARNING "${@:2}"
  cmake --build "$1/build"
  "$1/build/recognize"
}

# Brings the build that the step "tests" makes up to date, or makes it, and installs it in ./prefix.
install_main_build() {
  configure main
  cmake --build "$work/main" --target xface_cli
  cmake --install "$work/main" --prefix "$PWD/prefix" >/dev/null
}

# Usage: configure_sanitized NAME SANITIZERS
configure_sanitized() {
  need clang-22 libclang-rt-22-dev
  configure "$1" -DCMAKE_CXX_COMPILER=clang++-22 -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_CXX_FLAGS="-O1 -gline-tables-only -fsanitize=$2 -fno-sanitize-recover=all \
      -fsanitize-ignorelist=$root/test/faults/sanitizer_ignore.txt"
}
