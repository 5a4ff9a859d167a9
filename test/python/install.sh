#!/bin/sh
# Installs the package as users do, from a wheel and from a git URL, into fresh environments outside the
# checkout, and runs the photo tests there. It builds the last commit, and downloads nothing: the
# interpreter needs scikit-build-core, pybind11, NumPy and pytest.
# Usage: [PYTHON=...] test/python/install.sh
set -eu
root=$(realpath "$(dirname "$0")/../..")
python=${PYTHON:-python3}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$root/test/python/conftest.py" "$root/test/python/test_photos.py" "$work"
cd "$work"

git clone --quiet "$root" checkout
"$python" -m pip wheel --no-index --no-build-isolation --no-deps --wheel-dir wheels ./checkout
rm -rf checkout

for source in wheels/*.whl "git+file://$root"; do
  "$python" -m venv --clear --system-site-packages environment
  environment/bin/python -m pip install --no-index --no-build-isolation "$source"
  environment/bin/python -m pytest -q -rs test_photos.py
done
