#!/usr/bin/env bash
# prefix.sh BUILD_FOLDER: an installed prefix works after it has been moved.
source "$(dirname "$0")/common.sh"

install_and_move
use_installed "$prefix"
