#!/usr/bin/env bash
# The installed library serves a C++ program.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"
need c++

install_into "$scratch/prefix"
libraries=$(dirname "$(find "$scratch/prefix" -name libbuygate.so)")
quietly c++ -std=c++11 -Wall -Wextra -pedantic -Werror -Iprefix/include \
    "$source_root/tests/install/caller.cpp" -L"$libraries" -lbuygate -Wl,-rpath,"$libraries"
./a.out
