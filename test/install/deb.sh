#!/usr/bin/env bash
# deb.sh BUILD_FOLDER: the package names what it needs, and works where it is unpacked.
source "$(dirname "$0")/common.sh"

cpack --config "$build/CPackConfig.cmake" -B "$scratch/package" >/dev/null
for needed in libc6 libstdc++6 libz3-4; do
  expect 0 "$needed" dpkg-deb --field package/assay_*.deb Depends
done
dpkg-deb --extract package/assay_*.deb unpacked
use_installed "$scratch/unpacked/usr"
