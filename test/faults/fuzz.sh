#!/bin/sh
# Fuzzes the reader of models or of photo lists under ASan and UBSan. Needs Clang 22 and its runtime libraries.
# Usage: test/faults/fuzz.sh model|list [SECONDS [BUILD]]. An input that fails is kept in BUILD.
set -eu
reader=${1:?name the reader: model or list}
root=$(realpath "$(dirname "$0")/../..")
build=${3:-$root/build-fuzz}

# Runs that share a build folder take turns to configure and build it.
mkdir -p "$build"
exec 9>"$build/.lock"
flock 9
cmake -S "$root" -B "$build" -G Ninja -DXFACE_BUILD_TESTS=ON -DCMAKE_CXX_COMPILER=clang++-22 -DCMAKE_BUILD_TYPE=None \
  -DCMAKE_CXX_FLAGS="-O1 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all \
    -fno-sanitize-coverage=trace-cmp -fsanitize-ignorelist=$root/test/faults/sanitizer_ignore.txt"
cmake --build "$build" --target "fuzz_$reader"
flock -u 9
mkdir -p "$build/${reader}_corpus"
if [ "$reader" = list ]; then
  printf 'Name,File,ID\r\n"Li, Jo",a.jpg,1\r\n' >"$build/list_corpus/titled"
  printf 'a/1.pgm;0\nb/1.pgm;1;Zo\303\253\n' >"$build/list_corpus/plain"
fi
"$build/bin/fuzz_$reader" -max_total_time="${2:-600}" -max_len=256 -len_control=0 -timeout=30 \
  -artifact_prefix="$build/" "$build/${reader}_corpus"
