# shellcheck shell=bash
# What the tests of installing share. Their first argument is the build folder.
set -euo pipefail

here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
build=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# expect STATUS PATTERN COMMAND...
expect() {
  local status=0
  "${@:3}" >output 2>&1 || status=$?
  [ "$status" -eq "$1" ] && grep -q -- "$2" output && return
  cat output
  fail "'${*:3}' should exit with $1 and print '$2'; it exited with $status"
}

# Installs, and then moves the prefix to $prefix.
install_and_move() {
  cmake --install "$build" --prefix "$scratch/first" >/dev/null
  prefix="$scratch/moved préfix"
  mv first "$prefix"
}

# use_installed PREFIX: runs the main jobs with nothing but a Python to go by.
use_installed() {
  local tensorflow=${ASSAY_TENSORFLOW:-$build/share/assay/tensorflow} library package
  ! grep -rlF -e "$(realpath "$here/../..")/" -e "$build/" "$1"/{bin,share/assay,lib/cmake} ||
    fail "these files name the checkout"
  [ -z "$(find "$1" -type l)" ] || fail "the prefix has links"

  python3 -m venv --without-pip venv
  local assay=(env -i "PATH=$scratch/venv/bin" "$1/bin/assay")
  expect 1 'finding.*value' "${assay[@]}" prove --rules tf-2019 --only LogicalNotOfLess \
    "$1/share/assay/include/lib/transforms/canonicalize/Rules.td"
  expect 0 proved "${assay[@]}" prove "$here/rule.td"
  expect 2 "python3' has none" "${assay[@]}" check "$here/program.mlir"
  expect 2 'no python3 on the PATH' env -i PATH=/nowhere "$1/bin/assay" check "$here/program.mlir"

  library=$(find -L "$tensorflow" -maxdepth 2 -name libtensorflow_cc.so.2 -print -quit) || true
  if [ -z "$library" ]; then
    echo "SKIPPED the rest: run 'make tensorflow', or set ASSAY_TENSORFLOW"
    exit 77
  fi
  # Neither the package nor a folder of its name here may be imported.
  package=$(echo venv/lib/python3*/site-packages)/tensorflow
  mkdir "$package" tensorflow
  echo 'raise SystemExit(1)' | tee {"$package",tensorflow}/__init__.py >/dev/null
  ln -s "$library" "$package"
  expect 0 'proved\|passed' "${assay[@]}" check "$here/program.mlir"
  expect 2 "no TensorFlow at 'venv'" "${assay[@]}" check "$here/program.mlir" --tensorflow venv
  "${assay[@]}" fuzz --out campaign --runs 20 --ops 3 --seed 1 || [ $? -eq 1 ]
  expect 0 '"programs": *[1-9]' cat campaign/stats.json
}
