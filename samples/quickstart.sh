#!/usr/bin/env bash
# Installs what is missing, builds xface, and tries it on a folder of photos or on synthetic faces.
set -euo pipefail
shopt -s nullglob

usage="Usage: $0 [FOLDER]
FOLDER has a sub-folder for each person, with cropped faces or whole photos. It is only read."
if [[ ${1-} == -h || ${1-} == --help ]]; then
  echo "$usage"
  exit 0
fi
if (($# > 1)) || { (($# == 1)) && [[ ! -d $1 ]]; }; then
  echo "$usage" >&2
  exit 2
fi

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
xface=$root/build/bin/xface
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

step() {
  printf '\n== %s\n' "$1"
}

run() {
  echo "\$ xface $*"
  "$xface" "$@"
}

# Links the photos into ./photos, but one photo of each of the first five people into ./new.
set_photos_aside() {
  local person name files pictures aside=0
  mkdir photos new
  for person in "$1"/*/; do
    name=$(basename "$person")
    files=("$person"*)
    pictures=("$person"*.{[jJ][pP]{,[eE]}[gG],[pP][nN][gG],[pP][gG][mM]})
    if ((aside < 5 && ${#pictures[@]} > 1)); then
      mkdir "photos/$name" "new/$name"
      ln -s "${files[@]}" "photos/$name"
      mv "photos/$name/$(basename "${pictures[0]}")" "new/$name"
      aside=$((aside + 1))
    else
      ln -s "$person" "photos/$name"
    fi
  done
}

step "Building $xface"
"$root/samples/install_packages.sh"
if [[ ! -e $root/build/CMakeCache.txt ]]; then
  export CMAKE_GENERATOR=Ninja
fi
cmake -S "$root" -B "$root/build" --log-level=WARNING
cmake --build "$root/build" --target xface_cli --parallel "$(getconf _NPROCESSORS_ONLN)"

if (($# == 1)); then
  folder=$(cd -- "$1" && pwd)
  cd "$scratch"
else
  step "No folder was given, so these faces are synthetic. The figures say little about real ones."
  folder=synthetic
  cd "$scratch"
  run synthesize "$folder"
fi

step "Training and saving a model"
set_photos_aside "$(cd "$folder" && pwd)"
run train photos -o model.yml --guess-cropped

step "Loading it again"
run info model.yml | sed '/^$/,$d'

if [[ -n $(ls new) ]]; then
  step "Naming photos that were left out of it"
  run identify model.yml new || (($? == 4))
fi

step "Accuracy and time beside OpenCV's recognizers"
run evaluate "$folder" --guess-cropped
