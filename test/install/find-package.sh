#!/usr/bin/env bash
# find-package.sh BUILD_FOLDER [CMAKE_FLAG...]: another project tests its own pass.
source "$(dirname "$0")/common.sh"

install_and_move
cp -r "$here/outside" source
cmake -S source -B binary --log-level=WARNING -DCMAKE_PREFIX_PATH="$prefix" "${@:2}"
cmake --build binary
export RC_PARAMS="seed=1 max_success=2000"
expect 0 'OK, passed' binary/own-pass
expect 1 '"tf.Sub"' binary/own-pass tf.Sub
