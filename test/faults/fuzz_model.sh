#!/bin/sh
# Fuzzes the model reader under ASan and UBSan. Needs Clang and its runtime libraries.
# Usage: test/faults/fuzz_model.sh [SECONDS [BUILD]]. An input that fails is kept in BUILD.
set -eu
root=$(dirname "$0")/../..
build=${2:-$root/build-fuzz}

cmake -S "$root" -B "$build" -G Ninja -DXFACE_BUILD_TESTS=ON -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=None \
  -DCMAKE_CXX_FLAGS="-O1 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all \
    -fno-sanitize-coverage=trace-cmp"
cmake --build "$build" --target fuzz_model
mkdir -p "$build/model_corpus"
"$build/bin/fuzz_model" -max_total_time="${1:-600}" -max_len=256 -len_control=0 -timeout=30 \
  -artifact_prefix="$build/" "$build/model_corpus"
